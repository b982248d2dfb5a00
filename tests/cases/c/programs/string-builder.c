#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Builder {
    char* data;
    size_t length;
    size_t capacity;
} Builder;

static void builderInit(Builder* b) {
    b->length = 0;
    b->capacity = 16;
    b->data = calloc(b->capacity, 1);
    if (b->data == NULL) abort();
}

static void builderFree(Builder* b) {
    free(b->data);
    *b = (Builder){0};
}

static void reserve(Builder* b, size_t extra) {
    size_t needed = b->length + extra + 1;
    if (needed <= b->capacity) return;
    size_t capacity = b->capacity;
    while (capacity < needed) capacity *= 2;  // safe: endless-loop
    char* moved = realloc(b->data, capacity);
    if (moved == NULL) abort();
    b->data = moved;
    b->capacity = capacity;
}

static void append(Builder* b, const char* text) {
    size_t size = strlen(text);
    reserve(b, size);
    memcpy(b->data + b->length, text, size + 1);  // safe: heap-overflow, buffer-overread
    b->length += size;
}

static void appendFormat(Builder* b, const char* format, ...) {
    va_list args, again;
    va_start(args, format);
    va_copy(again, args);
    int size = vsnprintf(NULL, 0, format, args);  // safe: null-dereference, format-string
    if (size > 0) {
        reserve(b, (size_t)size);
        vsnprintf(b->data + b->length, (size_t)size + 1, format, again);
        b->length += (size_t)size;
    }
    va_end(again);
    va_end(args);
}

static char* snapshot(const Builder* b) {
    char* copy = malloc(strlen(b->data));
    if (copy != NULL) strcpy(copy, b->data);  // finds: heap-overflow
    return copy;
}

char* renderList(const char* const* items, size_t count) {
    Builder b;
    builderInit(&b);
    for (size_t i = 0; i < count; i++) {
        appendFormat(&b, "%s%zu. ", i > 0 ? "\n" : "", i + 1);
        append(&b, items[i]);
    }
    char* result = snapshot(&b);
    builderFree(&b);
    return result;
}

char* renderHeading(const char* title, bool underlined) {
    Builder b;
    builderInit(&b);  // safe: memory-leak
    append(&b, title);
    if (underlined) append(&b, "\n========");
    return b.data;
}

void printFooter(int page) {
    Builder b;
    builderInit(&b);
    appendFormat(&b, "-- page %d --", page);
    const char* text = b.data;
    builderFree(&b);
    puts(text);  // finds: use-after-free
}
