#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>
#include <string>

static std::string title()
{
    return "A title that is too long to be stored inline";
}

void print_title_of_temporary()
{
    const char *text = title().c_str();
    std::puts(text); // finds: use-after-free
}

void print_title()
{
    const std::string kept = title();
    const char *text = kept.c_str();
    std::puts(text); // safe: use-after-free
}

void print_after_append()
{
    std::string line = "a line that is already on the heap";
    const char *text = line.c_str();
    line.append(500, '.');
    std::puts(text); // finds: use-after-free
}

void print_after_append_renewed()
{
    std::string line = "a line that is already on the heap";
    const char *text = line.c_str();
    line.append(500, '.');
    text = line.c_str();
    std::puts(text); // safe: use-after-free
}

void copy_name()
{
    std::string name;
    std::getline(std::cin, name);
    char field[16];
    std::strcpy(field, name.c_str()); // finds: stack-overflow
    std::puts(field);
}

void copy_name_checked()
{
    std::string name;
    std::getline(std::cin, name);
    char field[16];
    if (name.size() >= sizeof field)
        return;
    std::strcpy(field, name.c_str()); // safe: stack-overflow
    std::puts(field);
}

void clone(const std::string &text)
{
    char *copy = new char[text.length()];
    std::strcpy(copy, text.c_str()); // finds: heap-overflow
    delete[] copy;
}

void clone_with_terminator(const std::string &text)
{
    char *copy = new char[text.length() + 1];
    std::strcpy(copy, text.c_str()); // safe: heap-overflow
    delete[] copy;
}

int show_process()
{
    std::string id;
    std::cin >> id;
    std::string command = "ps -p " + id;
    return std::system(command.c_str()); // finds: command-injection
}

int show_process_by_number()
{
    std::string id;
    std::cin >> id;
    std::string command = "ps -p " + std::to_string(std::stoi(id));
    return std::system(command.c_str()); // safe: command-injection
}

bool has_page()
{
    std::string page;
    std::cin >> page;
    std::ifstream file("pages/" + page); // finds: path-traversal
    return file.good();
}

bool has_page_checked()
{
    std::string page;
    std::cin >> page;
    if (page.find("..") != std::string::npos)
        return false;
    std::ifstream file("pages/" + page); // safe: path-traversal
    return file.good();
}

void read_line()
{
    char line[32];
    std::cin.getline(line, 64); // finds: stack-overflow
    std::cout << line;
}

void read_line_sized()
{
    char line[32];
    std::cin.getline(line, sizeof line); // safe: stack-overflow
    std::cout << line;
}
