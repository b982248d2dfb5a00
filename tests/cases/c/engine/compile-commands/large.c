#include <board.h>
#include <stdio.h>
#include <string.h>

static int pins[PIN_COUNT];

void large_label(void)
{
    char label[LABEL_SIZE];
    strcpy(label, "controller"); // safe: stack-overflow
    puts(label);
}

void large_light(void)
{
    pins[13] = 1; // safe: buffer-overflow
}
