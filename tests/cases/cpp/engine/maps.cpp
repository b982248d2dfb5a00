#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <map>
#include <string>

int run_custom()
{
    std::map<std::string, std::string> commands;
    commands["fixed"] = "sync";
    std::getline(std::cin, commands["custom"]);
    return std::system(commands["custom"].c_str()); // finds: command-injection
}

int run_fixed()
{
    std::map<std::string, std::string> commands;
    commands["fixed"] = "sync";
    std::getline(std::cin, commands["custom"]);
    return std::system(commands["fixed"].c_str()); // safe: command-injection
}

int take_late(std::map<int, int> &stock, int item)
{
    auto found = stock.find(item);
    if (found == stock.end())
        return 0;
    stock.erase(found);
    int count = found->second; // finds: use-after-free
    return count;
}

int take(std::map<int, int> &stock, int item)
{
    auto found = stock.find(item);
    if (found == stock.end())
        return 0;
    int count = found->second; // safe: use-after-free
    stock.erase(found);
    return count;
}

int read_after_insert(std::map<int, int> &stock)
{
    int &first = stock[1];
    stock[2] = 5;
    return first; // safe: use-after-free
}

void remember(std::map<int, char *> &pages, int number)
{
    if (pages.count(number) == 0)
        pages[number] = new char[512]; // safe: memory-leak
}
