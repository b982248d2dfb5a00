#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

struct Point {
    int x = 0, y = 0;
};

void drop_array()
{
    Point *points = new Point[4];
    delete points; // finds: mismatched-release
}

void drop_array_as_array()
{
    Point *points = new Point[4];
    delete[] points; // safe: mismatched-release
}

void drop_one_as_array()
{
    auto *point = new Point;
    delete[] point; // finds: mismatched-release
}

void drop_one()
{
    auto *point = new Point;
    delete point; // safe: mismatched-release
}

void drop_c_string()
{
    char *text = strdup("text");
    delete[] text; // finds: mismatched-release
}

void drop_c_string_with_free()
{
    char *text = strdup("text");
    std::free(text); // safe: mismatched-release
}

void drop_number()
{
    int *number = new int(3);
    std::free(number); // finds: mismatched-release
}

void drop_number_with_delete()
{
    int *number = new int(3);
    delete number; // safe: mismatched-release
}

void make_name_with_parentheses()
{
    char *name = new char(16);
    std::strcpy(name, "anonymous"); // finds: heap-overflow
    delete name;
}

void make_name_with_brackets()
{
    char *name = new char[16];
    std::strcpy(name, "anonymous"); // safe: heap-overflow
    delete[] name;
}

int make_point_nothrow()
{
    Point *point = new (std::nothrow) Point;
    int x = point->x; // finds: unchecked-allocation
    delete point;
    return x;
}

int make_point()
{
    Point *point = new Point;
    int x = point->x; // safe: unchecked-allocation
    delete point;
    return x;
}

int first_count()
{
    int *counts = new int[4];
    int first = counts[0]; // finds: uninitialised-use
    delete[] counts;
    return first;
}

int first_count_zeroed()
{
    int *counts = new int[4]();
    int first = counts[0]; // safe: uninitialised-use
    delete[] counts;
    return first;
}

void place_point()
{
    alignas(Point) char storage[sizeof(Point)];
    Point *point = new (storage) Point;
    delete point; // finds: invalid-free
}

void place_point_without_delete()
{
    alignas(Point) char storage[sizeof(Point)];
    Point *point = new (storage) Point;
    point->~Point(); // safe: invalid-free
}

bool is_origin(int x)
{
    Point *point = new Point{x, 0}; // finds: memory-leak
    bool origin = point->x == 0;
    return origin;
}

bool is_origin_tidily(int x)
{
    Point *point = new Point{x, 0}; // safe: memory-leak
    bool origin = point->x == 0;
    delete point;
    return origin;
}
