#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const int FEW = 4, MANY = 40;
static int strict = 1;
static int relaxed = 0;
static char *pending;
static char *scratch;
static size_t cursor;

void clear_many(void)
{
    char cells[10];
    memset(cells, 0, MANY); // finds: stack-overflow
}

void clear_few(void)
{
    char cells[10];
    memset(cells, 0, FEW); // safe: stack-overflow
}

void free_if_strict(char *block)
{
    if (strict)
        free(block);
    free(block); // finds: double-free
}

void free_if_relaxed(char *block)
{
    if (relaxed)
        free(block);
    free(block); // safe: double-free
}

static void print_pending(void)
{
    puts(pending); // finds: use-after-free
}

void flush(void)
{
    pending = strdup("queued");
    if (!pending)
        return;
    free(pending);
    print_pending();
    pending = NULL;
}

static void print_pending_if_any(void)
{
    if (pending)
        puts(pending); // safe: use-after-free
}

void flush_clearing(void)
{
    pending = strdup("queued");
    if (!pending)
        return;
    free(pending);
    pending = NULL;
    print_pending_if_any();
    pending = NULL;
}

static void seek_to(size_t position)
{
    cursor = position;
}

void mark_past_end(void)
{
    static char marks[32];
    seek_to(32);
    marks[cursor] = 1; // finds: buffer-overflow
    putchar(marks[0]);
}

void mark_at_end(void)
{
    static char marks[32];
    seek_to(31);
    marks[cursor] = 1; // safe: buffer-overflow
    putchar(marks[0]);
}

char *shared_scratch(void)
{
    if (!scratch)
        scratch = malloc(128); // safe: memory-leak
    return scratch;
}

int calls_so_far(void)
{
    static int calls;
    return calls; // safe: uninitialised-use
}
