#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *grow_in_place(void)
{
    char *text = malloc(16); // finds: memory-leak
    if (!text)
        return NULL;
    text = realloc(text, 4096);
    return text;
}

char *grow_through_spare(void)
{
    char *text = malloc(16); // safe: memory-leak
    if (!text)
        return NULL;
    char *larger = realloc(text, 4096);
    if (!larger)
        free(text);
    return larger;
}

void keep_cursor(void)
{
    char *text = calloc(16, 1);
    if (!text)
        return;
    char *cursor = text + 4;
    char *larger = realloc(text, 4096);
    if (!larger) {
        free(text); // safe: double-free
        return;
    }
    *cursor = 'x'; // finds: use-after-free
    free(larger);
}

void keep_cursor_rebased(void)
{
    char *text = calloc(16, 1);
    if (!text)
        return;
    char *cursor = text + 4;
    char *larger = realloc(text, 4096);
    if (!larger) {
        free(text); // safe: double-free
        return;
    }
    cursor = larger + 4;
    *cursor = 'x'; // safe: use-after-free
    free(larger);
}

void shrink(void)
{
    int *values = calloc(100, sizeof *values);
    if (!values)
        return;
    int *fewer = realloc(values, 10 * sizeof *values);
    if (!fewer)
        exit(1);
    fewer[99] = 1; // finds: heap-overflow
    free(fewer);
}

void shrink_in_range(void)
{
    int *values = calloc(100, sizeof *values);
    if (!values)
        return;
    int *fewer = realloc(values, 10 * sizeof *values);
    if (!fewer)
        exit(1);
    fewer[9] = 1; // safe: heap-overflow
    free(fewer);
}

void free_old_block(void)
{
    char *old = malloc(8);
    char *moved = realloc(old, 800);
    if (!moved)
        exit(1);
    free(moved);
    free(old); // finds: double-free
}

void free_new_block(void)
{
    char *old = malloc(8);
    char *moved = realloc(old, 800);
    if (!moved)
        exit(1);
    free(moved);
}

int *first_numbers(size_t wanted)
{
    int *numbers = NULL;
    size_t capacity = 0;
    for (size_t count = 0; count < wanted; count++) {
        if (count == capacity) {
            capacity = capacity ? capacity * 2 : 4;
            int *larger = realloc(numbers, capacity * sizeof *numbers); // safe: memory-leak
            if (!larger) {
                free(numbers);
                return NULL;
            }
            numbers = larger;
        }
        numbers[count] = 1; // safe: heap-overflow, null-dereference
    }
    return numbers;
}
