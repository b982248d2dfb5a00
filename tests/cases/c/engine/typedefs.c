#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef char code_t[4];
typedef char title_t[40];
typedef uint8_t byte;
typedef byte small_count;
typedef unsigned long large_count;
typedef struct cell {
    int64_t value;
    struct cell *next;
} cell, *cell_ref;
typedef enum { NORTH, EAST, SOUTH, WEST, DIRECTIONS } direction;

void print_code(void)
{
    code_t text;
    strcpy(text, "unknown"); // finds: stack-overflow
    puts(text);
}

void print_title(void)
{
    title_t text;
    strcpy(text, "unknown"); // safe: stack-overflow
    puts(text);
}

cell_ref new_cell_from_reference(void)
{
    cell_ref made = malloc(sizeof(cell_ref));
    if (made)
        memset(made, 0, sizeof(cell)); // finds: heap-overflow
    return made;
}

cell_ref new_cell(void)
{
    cell_ref made = malloc(sizeof(cell));
    if (made)
        memset(made, 0, sizeof(cell)); // safe: heap-overflow
    return made;
}

void count_to_300(void)
{
    for (small_count n = 0; n < 300; n++) // finds: endless-loop
        putchar('.');
}

void count_to_300_wide(void)
{
    for (large_count n = 0; n < 300; n++) // safe: endless-loop
        putchar('.');
}

int last_exit(void)
{
    int exits[DIRECTIONS] = {0};
    direction last = DIRECTIONS;
    return exits[last]; // finds: buffer-overread
}

int last_exit_in_range(void)
{
    int exits[DIRECTIONS] = {0};
    direction last = WEST;
    return exits[last]; // safe: buffer-overread
}

int by_byte(void)
{
    static const int classes[128] = {0};
    byte next;
    if (fread(&next, 1, 1, stdin) != 1)
        return 0;
    return classes[next]; // finds: buffer-overread
}

int by_byte_full_table(void)
{
    static const int classes[256] = {0};
    byte next;
    if (fread(&next, 1, 1, stdin) != 1)
        return 0;
    return classes[next]; // safe: buffer-overread
}
