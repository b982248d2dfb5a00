#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define VERSION 3
#define WITH_CACHE

#if VERSION >= 2
#define ID_SIZE 24
#define TAG_SIZE 4
#else
#define ID_SIZE 4
#define TAG_SIZE 24
#endif

#ifndef UNIT_SIZE
#define UNIT_SIZE 4
#endif

void print_tag(void)
{
    char text[TAG_SIZE];
    strcpy(text, "unassigned"); // finds: stack-overflow
    puts(text);
}

void print_id(void)
{
    char text[ID_SIZE];
    strcpy(text, "unassigned"); // safe: stack-overflow
    puts(text);
}

void print_long_unit(void)
{
    char unit[UNIT_SIZE];
    strcpy(unit, "litres"); // finds: stack-overflow
    puts(unit);
}

void print_short_unit(void)
{
    char unit[UNIT_SIZE];
    strcpy(unit, "ml"); // safe: stack-overflow
    puts(unit);
}

void clean_up_twice(char *cache)
{
#if defined(WITH_CACHE) && VERSION > 1
    free(cache);
#endif
    free(cache); // finds: double-free
}

void clean_up(char *cache)
{
#if 0
    free(cache);
#endif
    free(cache); // safe: double-free
}

void release_either_way(char *block)
{
#ifdef KEEP_STATISTICS
    puts("released");
    free(block);
#else
    free(block); // safe: double-free
#endif
}

void split_condition(int verbose)
{
    const char *home = getenv("HOME");
#ifdef ALWAYS_VERBOSE
    if (1) {
#else
    if (verbose) {
#endif
        printf("%zu\n", strlen(home)); // finds: null-dereference
    }
}

void split_condition_checked(int verbose)
{
    const char *home = getenv("HOME");
#ifdef ALWAYS_VERBOSE
    if (home) {
#else
    if (verbose && home) {
#endif
        printf("%zu\n", strlen(home)); // safe: null-dereference
    }
}
