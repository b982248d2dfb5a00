#include <cstdio>
#include <iostream>
#include <string>

const std::string &default_name()
{
    std::string name = "guest";
    return name; // finds: stack-address-escape
}

const std::string default_name_by_value()
{
    std::string name = "guest";
    return name; // safe: stack-address-escape
}

static void discard(int *&slot)
{
    delete slot;
    slot = nullptr;
}

static void discard_copy(int *slot)
{
    delete slot;
    slot = nullptr;
}

void discard_by_value()
{
    int *number = new int(1);
    discard_copy(number);
    delete number; // finds: double-free
}

void discard_by_reference()
{
    int *number = new int(1);
    discard(number);
    delete number; // safe: double-free
}

int read_reference()
{
    int *number = new int(5);
    int &seen = *number;
    delete number;
    return seen; // finds: use-after-free
}

int read_copy()
{
    int *number = new int(5);
    int seen = *number;
    delete number;
    return seen; // safe: use-after-free
}

static void ask(int &answer)
{
    if (!(std::cin >> answer))
        answer = 0;
}

int pick()
{
    const int prizes[3] = {5, 10, 50};
    int door;
    ask(door);
    if (door < 0)
        return 0;
    return prizes[door]; // finds: buffer-overread
}

int pick_checked()
{
    const int prizes[3] = {5, 10, 50};
    int door;
    ask(door);
    if (door < 0 || door > 2)
        return 0;
    return prizes[door]; // safe: buffer-overread
}

int &larger(int &a, int &b)
{
    return a > b ? a : b; // safe: stack-address-escape
}
