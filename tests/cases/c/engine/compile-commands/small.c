#include <board.h>
#include <stdio.h>
#include <string.h>

static int pins[PIN_COUNT];

void small_label(void)
{
    char label[LABEL_SIZE];
    strcpy(label, "controller"); // finds: stack-overflow
    puts(label);
}

void small_light(void)
{
    pins[13] = 1; // finds: buffer-overflow
}
