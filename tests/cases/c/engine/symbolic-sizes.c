#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *copy_text(const char *text)
{
    size_t length = strlen(text);
    char *copy = malloc(length);
    if (!copy)
        return NULL;
    memcpy(copy, text, length);
    copy[length] = '\0'; // finds: heap-overflow
    return copy;
}

char *copy_text_with_terminator(const char *text)
{
    size_t length = strlen(text);
    char *copy = malloc(length + 1);
    if (!copy)
        return NULL;
    memcpy(copy, text, length);
    copy[length] = '\0'; // safe: heap-overflow
    return copy;
}

int *identity(int n)
{
    if (n <= 0)
        return NULL;
    int *order = malloc(n * sizeof *order);
    if (!order)
        return NULL;
    for (int i = 0; i <= n; i++)
        order[i] = i; // finds: heap-overflow
    return order;
}

int *identity_in_range(int n)
{
    if (n <= 0)
        return NULL;
    int *order = malloc(n * sizeof *order);
    if (!order)
        return NULL;
    for (int i = 0; i < n; i++)
        order[i] = i; // safe: heap-overflow
    return order;
}

char *join(const char *folder, const char *name)
{
    char *path = malloc(strlen(folder) + strlen(name) + 1);
    if (!path)
        return NULL;
    strcpy(path, folder);
    strcat(path, "/");
    strcat(path, name); // finds: heap-overflow
    return path;
}

char *join_with_separator(const char *folder, const char *name)
{
    char *path = malloc(strlen(folder) + strlen(name) + 2);
    if (!path)
        return NULL;
    strcpy(path, folder);
    strcat(path, "/");
    strcat(path, name); // safe: heap-overflow
    return path;
}

char *quote(const char *text)
{
    char *quoted = malloc(strlen(text) + 2);
    if (quoted)
        sprintf(quoted, "'%s'", text); // finds: heap-overflow
    return quoted;
}

char *quote_with_room(const char *text)
{
    char *quoted = malloc(strlen(text) + 3);
    if (quoted)
        sprintf(quoted, "'%s'", text); // safe: heap-overflow
    return quoted;
}

char *misplaced_one(const char *text)
{
    char *copy = malloc(strlen(text + 1));
    if (copy)
        strcpy(copy, text); // finds: heap-overflow
    return copy;
}

char *misplaced_one_mended(const char *text)
{
    char *copy = malloc(strlen(text) + 1);
    if (copy)
        strcpy(copy, text); // safe: heap-overflow
    return copy;
}

void variable_length(size_t width)
{
    if (width == 0 || width > 200)
        return;
    char rule[width];
    memset(rule, '-', width);
    rule[width] = '\0'; // finds: stack-overflow
    puts(rule);
}

void variable_length_in_range(size_t width)
{
    if (width == 0 || width > 200)
        return;
    char rule[width + 1];
    memset(rule, '-', width);
    rule[width] = '\0'; // safe: stack-overflow
    puts(rule);
}

void keep_short_name(void)
{
    char name[24];
    const char *given = getenv("NAME");
    if (given && strlen(given) <= sizeof name) {
        strcpy(name, given); // finds: stack-overflow
        puts(name);
    }
}

void keep_short_name_strictly(void)
{
    char name[24];
    const char *given = getenv("NAME");
    if (given && strlen(given) < sizeof name) {
        strcpy(name, given); // safe: stack-overflow
        puts(name);
    }
}

void copy_unknown(const char *text, size_t length)
{
    char kept[64] = "";
    memcpy(kept, text, length); // safe: stack-overflow
    putchar(kept[0]);
}
