// threat-model: library
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct obj { char *name; char *buf; int flags; };

int rename_in_place(struct obj *o, const char *name)
{
    free(o->name); // finds: use-after-free
    o->name = strdup(name);
    return o->name != NULL;
}

int rename_after_copy(struct obj *o, const char *name)
{
    char *copy = strdup(name);
    if (!copy) return 0;
    free(o->name); // safe: use-after-free
    o->name = copy;
    return 1;
}

int resize(struct obj *o, size_t n)
{
    char *p = realloc(o->buf, n);
    if (!p) { free(o->buf); o->buf = NULL; return -1; } // finds: double-free
    o->buf = p;
    return 0;
}

int resize_unless_empty(struct obj *o, size_t n)
{
    if (n == 0) return -1;
    char *p = realloc(o->buf, n);
    if (!p) { free(o->buf); o->buf = NULL; return -1; } // safe: double-free
    o->buf = p;
    return 0;
}

int left_from_last_round(FILE *f)
{
    char *b = NULL;
    for (;;) {
        int c = fgetc(f);
        if (c < 0) goto out;
        b = malloc(4);
        if (!b) goto out;
        free(b);
    }
out:
    free(b); // finds: double-free
    return 0;
}

static struct { void (*release)(void *); } hooks = { .release = free };

void through_a_hook(char *text)
{
    hooks.release(text);
    puts(text); // finds: use-after-free
}

enum { BORROWED = 1, DIRTY = 2 };

static void discard(struct obj *o)
{
    if (!(o->flags & BORROWED))
        free(o->buf);
}

void with_flags(const struct obj *model)
{
    struct obj copy = { 0 };
    copy.flags = (model->flags & ~BORROWED) | DIRTY;
    copy.buf = malloc(8); // safe: memory-leak
    discard(&copy);
}
