/* What follows from a flaw is not another flaw. */
#include <stdio.h>
#include <stdlib.h>

static int largest(const int *marks, int count)
{
    int best = 0;
    for (int i = 0; i < count; i++)
        best = marks[i] > best ? marks[i] : best; // safe: buffer-overread
    return best;
}

int read_marks(void)
{
    int marks[10], count;
    if (scanf("%d", &count) != 1 || count < 1)
        return 0;
    for (int i = 0; i < count; i++)
        scanf("%d", &marks[i]); // finds: stack-overflow
    return largest(marks, count);
}

long *zeroes(void)
{
    unsigned count;
    if (scanf("%u", &count) != 1)
        return NULL;
    long *table = malloc(count * 8u); // finds: integer-overflow
    if (!table)
        return NULL;
    for (unsigned i = 0; i < count; i++)
        table[i] = 0; // safe: heap-overflow
    return table;
}

struct note {
    char *text;
};

static void drop_text(struct note *note)
{
    free(note->text);
}

void close_note(struct note *note, int failed)
{
    if (failed)
        drop_text(note);
    drop_text(note); // finds: double-free
}
