#include <stdio.h>
#include <stdlib.h>

static char line[8];

static void finish(char *text)
{
    free(text);
}

void owner_run(void)
{
    char *text = malloc(8);
    finish(text);
    free(text); // finds: double-free
}

char *owner_read(void)
{
    return fgets(line, 64, stdin); // finds: buffer-overflow
}
