#include <stdio.h>
#include <stdlib.h>

static char line[64];

static void finish(char *text)
{
    if (text)
        text[0] = '\0';
}

void viewer_run(void)
{
    char *text = malloc(8);
    finish(text);
    free(text); // safe: double-free
}

char *viewer_read(void)
{
    return fgets(line, 64, stdin); // safe: buffer-overflow
}
