#include <cstdio>
#include <memory>
#include <stdexcept>

static void require_positive(int amount)
{
    if (amount <= 0)
        throw std::invalid_argument("amount");
}

void record(int amount)
{
    int *entry = new int(amount); // finds: memory-leak
    if (amount > 1000)
        throw std::out_of_range("amount");
    std::printf("%d\n", *entry);
    delete entry;
}

void record_owned(int amount)
{
    auto entry = std::make_unique<int>(amount); // safe: memory-leak
    if (amount > 1000)
        throw std::out_of_range("amount");
    std::printf("%d\n", *entry);
}

bool try_record(int amount)
{
    char *note = new char[32]; // misses: memory-leak
    try {
        require_positive(amount);
    } catch (const std::invalid_argument &) {
        return false;
    }
    delete[] note;
    return true;
}

bool try_record_tidily(int amount)
{
    char *note = new char[32]; // safe: memory-leak
    try {
        require_positive(amount);
    } catch (const std::invalid_argument &) {
        delete[] note;
        return false;
    }
    delete[] note;
    return true;
}

void record_or_warn(int amount)
{
    char *note = new char[32];
    try {
        require_positive(amount);
    } catch (...) {
        delete[] note;
    }
    delete[] note; // finds: double-free
}

void record_or_warn_rethrowing(int amount)
{
    char *note = new char[32];
    try {
        require_positive(amount);
    } catch (...) {
        delete[] note;
        throw;
    }
    delete[] note; // safe: double-free
}

int share()
{
    int people = 0;
    if (std::scanf("%d", &people) != 1)
        throw std::runtime_error("no number");
    return 60 / people; // finds: division-by-zero
}

int share_checked()
{
    int people = 0;
    if (std::scanf("%d", &people) != 1)
        throw std::runtime_error("no number");
    require_positive(people);
    return 60 / people; // safe: division-by-zero
}
