#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *const colours[] = {"red", "green", "blue"};

const char *chosen_colour(void)
{
    const char *text = getenv("COLOUR");
    int index = text ? atoi(text) : 0;
    if (index > 2)
        return "none";
    return colours[index]; // finds: buffer-underread
}

const char *chosen_colour_checked(void)
{
    const char *text = getenv("COLOUR");
    int index = text ? atoi(text) : 0;
    if (index < 0 || index > 2)
        return "none";
    return colours[index]; // safe: buffer-underread
}

void print_changes(void)
{
    int readings[5] = {3, 5, 8, 8, 2};
    for (int i = 0; i < 5; i++)
        printf("%d\n", readings[i] - readings[i - 1]); // finds: buffer-underread
}

void print_changes_from_second(void)
{
    int readings[5] = {3, 5, 8, 8, 2};
    for (int i = 1; i < 5; i++)
        printf("%d\n", readings[i] - readings[i - 1]); // safe: buffer-underread
}

int is_vowel_next(void)
{
    static const char vowel[256] = {['a'] = 1, ['e'] = 1, ['i'] = 1, ['o'] = 1, ['u'] = 1};
    int c = getchar();
    return vowel[c]; // finds: buffer-underread
}

int is_vowel_next_unless_ended(void)
{
    static const char vowel[256] = {['a'] = 1, ['e'] = 1, ['i'] = 1, ['o'] = 1, ['u'] = 1};
    int c = getchar();
    if (c == EOF)
        return 0;
    return vowel[c]; // safe: buffer-underread
}

void print_suffix(void)
{
    char name[] = "notes.txt";
    char suffix[4] = "";
    const char *end = name;
    memcpy(suffix, end - 3, 3); // finds: buffer-underread
    puts(suffix);
}

void print_suffix_from_end(void)
{
    char name[] = "notes.txt";
    char suffix[4] = "";
    const char *end = name + strlen(name);
    memcpy(suffix, end - 3, 3); // safe: buffer-underread
    puts(suffix);
}
