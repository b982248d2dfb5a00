#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void die(const char *reason)
{
    fprintf(stderr, "fatal: %s\n", reason);
    exit(1);
}

static void *try_alloc(size_t size)
{
    return malloc(size);
}

static void *must_alloc(size_t size)
{
    void *block = try_alloc(size);
    if (!block)
        die("out of memory");
    return block;
}

static int *new_ints(size_t count)
{
    return must_alloc(count * sizeof(int));
}

static void release(void *block)
{
    if (block)
        free(block);
}

void set_flag(void)
{
    char *flag = try_alloc(1);
    *flag = 1; // finds: unchecked-allocation
    release(flag);
}

void set_flag_or_die(void)
{
    char *flag = must_alloc(1);
    *flag = 1; // safe: unchecked-allocation
    release(flag);
}

void set_last(void)
{
    int *numbers = new_ints(5);
    numbers[5] = 9; // finds: heap-overflow
    release(numbers);
}

void set_last_in_range(void)
{
    int *numbers = new_ints(5);
    numbers[4] = 9; // safe: heap-overflow
    release(numbers);
}

int borrow(void)
{
    int *numbers = new_ints(3); // finds: memory-leak
    numbers[0] = 2;
    int first = numbers[0];
    return first;
}

int borrow_and_return(void)
{
    int *numbers = new_ints(3); // safe: memory-leak
    numbers[0] = 2;
    int first = numbers[0];
    release(numbers);
    return first;
}

struct document {
    char *body;
};

static struct document *document_new(void)
{
    struct document *document = must_alloc(sizeof *document);
    document->body = must_alloc(32);
    document->body[0] = '\0';
    return document;
}

static void document_free(struct document *document)
{
    release(document->body);
    release(document);
}

void print_body_late(void)
{
    struct document *document = document_new();
    const char *body = document->body;
    document_free(document);
    puts(body); // finds: use-after-free
}

void print_body(void)
{
    struct document *document = document_new();
    const char *body = document->body;
    puts(body); // safe: use-after-free
    document_free(document);
}
