#include <array>
#include <cstring>
#include <iostream>
#include <vector>

void set_last()
{
    std::vector<int> marks(10);
    marks[marks.size()] = 1; // finds: heap-overflow
}

void set_last_in_range()
{
    std::vector<int> marks(10);
    marks[marks.size() - 1] = 1; // safe: heap-overflow
}

void print_all()
{
    std::vector<int> primes = {2, 3, 5};
    for (std::size_t i = 0; i <= primes.size(); ++i)
        std::cout << primes[i] << '\n'; // finds: buffer-overread
}

void print_all_in_range()
{
    std::vector<int> primes = {2, 3, 5};
    for (std::size_t i = 0; i < primes.size(); ++i)
        std::cout << primes[i] << '\n'; // safe: buffer-overread
}

int pick()
{
    const std::vector<int> sizes{36, 38, 40};
    std::size_t choice = 0;
    std::cin >> choice;
    return sizes[choice]; // finds: buffer-overread
}

int pick_with_at()
{
    const std::vector<int> sizes{36, 38, 40};
    std::size_t choice = 0;
    std::cin >> choice;
    return sizes.at(choice); // safe: buffer-overread
}

void copy_in()
{
    std::vector<char> bytes(4);
    std::memcpy(bytes.data(), "hello world", 12); // finds: heap-overflow
}

void copy_in_resized()
{
    std::vector<char> bytes(4);
    bytes.resize(12);
    std::memcpy(bytes.data(), "hello world", 12); // safe: heap-overflow
}

int corner()
{
    std::array<int, 4> corners{};
    corners[4] = 1; // finds: stack-overflow
    return corners[0];
}

int corner_in_range()
{
    std::array<int, 4> corners{};
    corners[3] = 1; // safe: stack-overflow
    return corners[0];
}

std::vector<char> new_block()
{
    std::size_t size = 0;
    std::cin >> size;
    std::vector<char> block;
    block.resize(size); // finds: uncontrolled-allocation
    return block;
}

std::vector<char> new_block_limited()
{
    std::size_t size = 0;
    std::cin >> size;
    std::vector<char> block;
    if (size > 4096)
        return block;
    block.resize(size); // safe: uncontrolled-allocation
    return block;
}

void keep_pointers()
{
    std::vector<int *> owned;
    for (int i = 0; i < 3; ++i)
        owned.push_back(new int(i)); // safe: memory-leak
    for (int *number : owned)
        delete number; // safe: double-free
}
