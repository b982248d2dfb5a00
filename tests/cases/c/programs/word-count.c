/* Counts the words of standard input in a chained hash table. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NBUCKET = 101 };

typedef struct Word Word;
struct Word {
    Word *chain;
    unsigned long count;
    char text[];
};

static Word *buckets[NBUCKET];

static unsigned hash(const char *s)
{
    unsigned h = 2166136261u;

    for (; *s; s++)
        h = (h ^ (unsigned char)*s) * 16777619u; // safe: integer-overflow
    return h % NBUCKET;
}

static Word **locate(const char *text)
{
    Word **link = &buckets[hash(text)]; // safe: buffer-overread

    while (*link && strcmp((*link)->text, text) != 0)
        link = &(*link)->chain;
    return link;
}

static Word *find(const char *text)
{
    for (Word *w = buckets[hash(text)]; w; w = w->chain)
        if (strcmp(w->text, text) == 0)
            return w;
    return NULL;
}

static int tally(const char *text)
{
    Word **link = locate(text);

    if (!*link) {
        size_t n = strlen(text) + 1;
        Word *w = malloc(sizeof *w + n); // safe: memory-leak, uncontrolled-allocation
        if (!w)
            return -1;
        w->chain = NULL;
        w->count = 0;
        memcpy(w->text, text, n); // safe: heap-overflow
        *link = w;
    }
    (*link)->count++;
    return 0;
}

static void forget(const char *text)
{
    Word **link = locate(text);
    Word *w = *link;

    if (w) {
        free(w);
        *link = w->chain; // finds: use-after-free
    }
}

static void report(const char *text)
{
    Word *w = find(text);

    printf("%s %lu\n", text, w->count); // finds: null-dereference
}

static void clear(void)
{
    for (int i = 0; i < NBUCKET; i++) {
        Word *w;
        while ((w = buckets[i]) != NULL) {
            buckets[i] = w->chain; // safe: use-after-free
            free(w);
        }
    }
}

int main(int argc, char *argv[])
{
    char word[64];

    while (scanf("%63s", word) == 1) {
        if (word[0] == '-')
            forget(word + 1);
        else if (tally(word) < 0)
            break;
    }
    for (int i = 1; i < argc; i++)
        report(argv[i]);
    clear();
    return 0;
}
