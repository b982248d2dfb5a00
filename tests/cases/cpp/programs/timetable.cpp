// Reads lines of "day,hour,subject" and prints the week.
#include <array>
#include <cstdio>
#include <cstring>
#include <iostream>
#include <optional>
#include <sstream>
#include <string>
#include <vector>

constexpr int kDays = 5;
constexpr int kHours = 8;

struct Lesson {
    int day;
    int hour;
    std::string subject;
};

static std::vector<std::string> split(const std::string &line, char separator) {
    std::vector<std::string> fields;
    std::istringstream stream{line};
    for (std::string field; std::getline(stream, field, separator);)
        fields.emplace_back(std::move(field));
    return fields;
}

static std::optional<Lesson> parse(const std::string &line) {
    const auto fields = split(line, ',');
    if (fields.size() != 3)
        return std::nullopt;
    try {
        Lesson lesson{std::stoi(fields[0]), std::stoi(fields[1]), fields[2]}; // safe: buffer-overread
        if (lesson.day < 0 || lesson.day >= kDays || lesson.hour < 0 || lesson.hour >= kHours)
            return std::nullopt;
        return lesson;
    } catch (const std::exception &) {
        return std::nullopt;
    }
}

static void print_cell(const std::string &subject) {
    char cell[12];
    const auto size = subject.copy(cell, sizeof cell - 1); // safe: stack-overflow
    cell[size] = '\0';
    std::printf("%-12s", cell); // safe: missing-terminator
}

static void complain(const std::string &line) {
    char message[80] = "cannot read: ";
    std::strcat(message, line.c_str()); // finds: stack-overflow
    std::cerr << message << '\n';
}

int main() {
    std::array<std::array<std::string, kHours>, kDays> week;
    std::string line;
    while (std::getline(std::cin, line)) {
        if (!line.empty() && line.back() == '\r')
            line.pop_back();
        if (auto lesson = parse(line))
            week[lesson->day][lesson->hour] = lesson->subject; // safe: stack-overflow, buffer-underwrite
        else
            complain(line);
    }
    for (const auto &day : week) {
        for (const auto &subject : day)
            print_cell(subject);
        std::putchar('\n');
    }
}
