#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void write_through_small(void)
{
    char small[4], large[32];
    char *target = large;
    char **chooser = &target;
    *chooser = small;
    strcpy(target, "chosen"); // finds: stack-overflow
    puts(target);
}

void write_through_large(void)
{
    char small[4], large[32];
    char *target = small;
    char **chooser = &target;
    *chooser = large;
    strcpy(target, "chosen"); // safe: stack-overflow
    puts(target);
}

static void destroy(int **slot)
{
    free(*slot);
}

static void destroy_and_clear(int **slot)
{
    free(*slot);
    *slot = NULL;
}

int read_after_destroy(void)
{
    int *value = calloc(1, sizeof *value);
    destroy(&value);
    return value ? *value : 0; // finds: use-after-free
}

int read_after_destroy_and_clear(void)
{
    int *value = calloc(1, sizeof *value);
    destroy_and_clear(&value);
    return value ? *value : 0; // safe: use-after-free
}

int read_through_alias(void)
{
    int *first = calloc(2, sizeof *first);
    if (!first)
        return 0;
    int *second = first + 1;
    free(first);
    return *second; // finds: use-after-free
}

int read_through_copy(void)
{
    int *first = calloc(2, sizeof *first);
    if (!first)
        return 0;
    int kept = first[1];
    int *second = &kept;
    free(first);
    return *second; // safe: use-after-free
}

void clear_through_void(void)
{
    short samples[8];
    void *opaque = samples;
    int *words = opaque;
    memset(words, 0, 8 * sizeof *words); // finds: stack-overflow
}

void clear_through_void_exactly(void)
{
    short samples[8];
    void *opaque = samples;
    int *words = opaque;
    memset(words, 0, 4 * sizeof *words); // safe: stack-overflow
}

void write_at_offset(void)
{
    char line[16] = "time: ";
    char *rest = &line[6];
    snprintf(rest, sizeof line, "%s", "half past seven"); // finds: stack-overflow
    puts(line);
}

void write_at_offset_that_fits(void)
{
    char line[16] = "time: ";
    char *rest = &line[6];
    snprintf(rest, sizeof line - 6, "%s", "half past seven"); // safe: stack-overflow
    puts(line);
}

void swap_then_free_one(void)
{
    char *front = malloc(8);
    char *back = malloc(8); // finds: memory-leak
    char *spare = front;
    front = back;
    back = spare;
    free(back);
}

void swap_then_free_both(void)
{
    char *front = malloc(8);
    char *back = malloc(8); // safe: memory-leak
    char *spare = front;
    front = back;
    back = spare;
    free(back);
    free(front);
}
