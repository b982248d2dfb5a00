#include <assert.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void trace(int verbose, int colour)
{
    char *note = NULL;
    if (verbose) {
        note = malloc(16);
        if (!note)
            return;
    }
    if (colour) {
        strcpy(note, "tracing"); // finds: null-dereference
        puts(note);
    }
    free(note);
}

void trace_matched(int verbose, int colour)
{
    char *note = NULL;
    if (verbose) {
        note = malloc(16);
        if (!note)
            return;
    }
    if (verbose) {
        strcpy(note, "tracing"); // safe: null-dereference
        puts(note);
    }
    free(note);
}

void show(bool copy)
{
    char fixed[] = "fixed";
    char *text = fixed;
    bool owned = false;
    if (copy) {
        text = strdup(fixed);
        if (!text)
            return;
        owned = true;
    }
    puts(text);
    if (text)
        free(text); // finds: invalid-free
}

void show_if_owned(bool copy)
{
    char fixed[] = "fixed";
    char *text = fixed;
    bool owned = false;
    if (copy) {
        text = strdup(fixed);
        if (!text)
            return;
        owned = true;
    }
    puts(text);
    if (owned)
        free(text); // safe: invalid-free
}

int first_negative(const int values[8])
{
    int position;
    bool found = false;
    for (int i = 0; i < 8 && !found; i++) {
        if (values[i] < 0) {
            position = i;
            found = true;
        }
    }
    return position; // finds: uninitialised-use
}

int first_negative_if_found(const int values[8])
{
    int position;
    bool found = false;
    for (int i = 0; i < 8 && !found; i++) {
        if (values[i] < 0) {
            position = i;
            found = true;
        }
    }
    return !found ? -1 : position; // safe: uninitialised-use
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int level;

void set_level(int value, bool shared)
{
    if (shared)
        pthread_mutex_lock(&lock); // safe: lock-misuse
    level = value;
    if (shared)
        pthread_mutex_unlock(&lock); // safe: lock-misuse
}

void free_by_mode(char *block, int mode)
{
    if (mode >= 2)
        free(block);
    if (mode <= 2)
        free(block); // finds: double-free
}

void free_by_mode_exclusive(char *block, int mode)
{
    if (mode >= 2)
        free(block);
    if (mode < 2)
        free(block); // safe: double-free
}

static bool is_weekday(int day)
{
    return day >= 0 && day < 5;
}

static bool is_day(int day)
{
    return day >= 0 && day < 7;
}

int hours_on_any_day(void)
{
    static const int hours[5] = {8, 8, 8, 8, 6};
    int day;
    if (scanf("%d", &day) != 1 || !is_day(day))
        return 0;
    return hours[day]; // finds: buffer-overread
}

int hours_on_weekday(void)
{
    static const int hours[5] = {8, 8, 8, 8, 6};
    int day;
    if (scanf("%d", &day) != 1 || !is_weekday(day))
        return 0;
    return hours[day]; // safe: buffer-overread
}

int by_status(int status)
{
    char *detail = malloc(8);
    switch (status) {
    case 0:
        free(detail);
    case 1:
        free(detail); // finds: double-free
        break;
    default:
        free(detail);
    }
    return status;
}

int by_status_breaking(int status)
{
    char *detail = malloc(8);
    switch (status) {
    case 0:
        free(detail);
        break;
    case 1:
        free(detail); // safe: double-free
        break;
    default:
        free(detail);
    }
    return status;
}

size_t asserted_length(void)
{
    const char *home = getenv("HOME");
    assert(home != NULL);
    return strlen(home); // safe: null-dereference
}
