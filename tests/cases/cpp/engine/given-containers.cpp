#include <iomanip>
#include <iostream>
#include <vector>

int checksum(const std::vector<int> &values)
{
    int sum = 0;
    for (std::size_t i = 0; i <= values.size(); ++i)
        sum ^= values[i]; // finds: buffer-overread
    return sum;
}

int checksum_within(const std::vector<int> &values)
{
    int sum = 0;
    for (std::size_t i = 0; i < values.size(); ++i)
        sum ^= values[i]; // safe: buffer-overread
    return sum;
}

int chosen()
{
    std::vector<int> prices(10);
    int place;
    std::cin >> place;
    return prices[place]; // finds: buffer-overread
}

void ask_name()
{
    char name[16];
    std::cin >> std::setw(sizeof name) >> name; // safe: stack-overflow
    std::cout << name;
}
