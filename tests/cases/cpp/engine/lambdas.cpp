#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>

void clean_up_twice()
{
    int *state = new int(0);
    auto finish = [&] {
        delete state;
    };
    finish();
    delete state; // finds: double-free
}

void clean_up()
{
    int *state = new int(0);
    auto finish = [&] {
        delete state;
        state = nullptr;
    };
    finish();
    delete state; // safe: double-free
}

void write_mark()
{
    char marks[8] = {};
    int position = 2;
    auto mark = [&marks, &position] {
        marks[position] = 'x'; // finds: stack-overflow
    };
    position = 8;
    mark();
    std::putchar(marks[0]);
}

void write_mark_captured_early()
{
    char marks[8] = {};
    int position = 2;
    auto mark = [&marks, position] {
        marks[position] = 'x'; // safe: stack-overflow
    };
    position = 8;
    mark();
    std::putchar(marks[0]);
}

std::function<int()> constant_by_reference()
{
    int value = 4;
    return [&value] { return value; }; // finds: stack-address-escape
}

std::function<int()> constant_by_value()
{
    int value = 4;
    return [value] { return value; }; // safe: stack-address-escape
}

void announce()
{
    auto say = [](const char *text) {
        std::printf(text); // finds: format-string
    };
    if (const char *user = std::getenv("USER"))
        say(user);
}

void announce_as_text()
{
    auto say = [](const char *text) {
        std::printf("%s", text); // safe: format-string
    };
    if (const char *user = std::getenv("USER"))
        say(user);
}
