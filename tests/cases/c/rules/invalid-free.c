#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void format_note(int is_long)
{
    char small[32];
    char *note = is_long ? malloc(512) : small;
    if (!note)
        return;
    strcpy(note, "note");
    puts(note);
    free(note); // finds: invalid-free
}

void format_note_checked(int is_long)
{
    char small[32];
    char *note = is_long ? malloc(512) : small;
    if (!note)
        return;
    strcpy(note, "note");
    puts(note);
    if (note != small)
        free(note); // safe: invalid-free
}

void print_theme(void)
{
    char *theme = "plain";
    if (theme)
        puts(theme);
    free(theme); // finds: invalid-free
}

void print_theme_copied(void)
{
    char *theme = strdup("plain");
    if (theme)
        puts(theme);
    free(theme); // safe: invalid-free
}

void print_trimmed(void)
{
    char *text = strdup("  padded");
    if (!text)
        return;
    char *cursor = text;
    while (*cursor == ' ')
        cursor++;
    puts(cursor);
    free(cursor); // finds: invalid-free
}

void print_trimmed_keeping_start(void)
{
    char *text = strdup("  padded");
    if (!text)
        return;
    char *cursor = text;
    while (*cursor == ' ')
        cursor++;
    puts(cursor);
    free(text); // safe: invalid-free
}

void use_table(void)
{
    static int storage[16];
    int *table = storage;
    if (table)
        table[0] = 1;
    free(table); // finds: invalid-free
}

void use_table_allocated(void)
{
    int *table = calloc(16, sizeof *table);
    if (table)
        table[0] = 1;
    free(table); // safe: invalid-free
}

static void release(int *counter)
{
    free(counter); // finds: invalid-free
}

void count_on_stack(void)
{
    int counter = 0;
    release(&counter);
}

static void release_counter(int *counter)
{
    free(counter); // safe: invalid-free
}

void count_on_heap(void)
{
    int *counter = calloc(1, sizeof *counter);
    release_counter(counter);
}
