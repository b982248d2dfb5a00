#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct timer {
    int ticks;
    int period;
};

struct timer *new_timer(int period)
{
    struct timer *timer = malloc(sizeof *timer);
    timer->ticks = 0; // finds: unchecked-allocation
    timer->period = period;
    return timer;
}

struct timer *new_timer_checked(int period)
{
    struct timer *timer = malloc(sizeof *timer);
    if (!timer)
        return NULL;
    timer->ticks = 0; // safe: unchecked-allocation
    timer->period = period;
    return timer;
}

char *default_title(void)
{
    char *title = calloc(32, 1);
    strcpy(title, "untitled"); // finds: unchecked-allocation
    return title;
}

char *default_title_checked(void)
{
    char *title = calloc(32, 1);
    if (title == NULL)
        exit(1);
    strcpy(title, "untitled"); // safe: unchecked-allocation
    return title;
}

char *capitalised(void)
{
    char *word = strdup("monday");
    word[0] = 'M'; // finds: unchecked-allocation
    return word;
}

char *capitalised_checked(void)
{
    char *word = strdup("monday");
    if (word == NULL)
        abort();
    word[0] = 'M'; // safe: unchecked-allocation
    return word;
}

static int *new_row(void)
{
    return calloc(9, sizeof(int));
}

int *first_row(void)
{
    int *row = new_row();
    row[0] = 1; // finds: unchecked-allocation
    return row;
}

int *first_row_checked(void)
{
    int *row = new_row();
    if (!row)
        return NULL;
    row[0] = 1; // safe: unchecked-allocation
    return row;
}
