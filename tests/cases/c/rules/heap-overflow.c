#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int *new_scores_in_bytes(void)
{
    int *scores = malloc(12);
    if (!scores)
        return NULL;
    for (int i = 0; i < 12; i++)
        scores[i] = -1; // finds: heap-overflow
    return scores;
}

int *new_scores(void)
{
    int *scores = malloc(12 * sizeof *scores);
    if (!scores)
        return NULL;
    for (int i = 0; i < 12; i++)
        scores[i] = -1; // safe: heap-overflow
    return scores;
}

struct point {
    double x, y, z;
};

struct point *origin_pointer_sized(void)
{
    struct point *p = malloc(sizeof(p));
    if (!p)
        return NULL;
    memset(p, 0, sizeof(struct point)); // finds: heap-overflow
    return p;
}

struct point *origin(void)
{
    struct point *p = malloc(sizeof(*p));
    if (!p)
        return NULL;
    memset(p, 0, sizeof(struct point)); // safe: heap-overflow
    return p;
}

char *home_folder(void)
{
    const char *home = getenv("HOME");
    if (!home)
        return NULL;
    char *copy = malloc(64);
    if (copy)
        strcpy(copy, home); // finds: heap-overflow
    return copy;
}

char *home_folder_if_short(void)
{
    const char *home = getenv("HOME");
    if (!home || strlen(home) > 63)
        return NULL;
    char *copy = malloc(64);
    if (copy)
        strcpy(copy, home); // safe: heap-overflow
    return copy;
}

void read_record(void)
{
    int length = getchar();
    if (length < 0)
        return;
    unsigned char *record = calloc(100, 1);
    if (!record)
        return;
    if (fread(record, 1, length, stdin) > 0) // finds: heap-overflow
        printf("kind %d\n", record[0]);
    free(record);
}

void read_record_checked(void)
{
    int length = getchar();
    if (length < 0 || length > 100)
        return;
    unsigned char *record = calloc(100, 1);
    if (!record)
        return;
    if (fread(record, 1, length, stdin) > 0) // safe: heap-overflow
        printf("kind %d\n", record[0]);
    free(record);
}

char *dashes(void)
{
    char *line = malloc(40);
    if (!line)
        return NULL;
    memset(line, '-', 40);
    line[40] = '\0'; // finds: heap-overflow
    return line;
}

char *dashes_with_room(void)
{
    char *line = malloc(41);
    if (!line)
        return NULL;
    memset(line, '-', 40);
    line[40] = '\0'; // safe: heap-overflow
    return line;
}
