#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int parse_switch(const char *text, int *on)
{
    if (strcmp(text, "on") == 0)
        *on = 1;
    else if (strcmp(text, "off") == 0)
        *on = 0;
    else
        return -1;
    return 0;
}

int switch_value(const char *text)
{
    int on;
    parse_switch(text, &on);
    return on; // finds: uninitialised-use
}

int switch_value_checked(const char *text)
{
    int on;
    if (parse_switch(text, &on) != 0)
        return 0;
    return on; // safe: uninitialised-use
}

static int make_buffer(char **buffer, size_t *size)
{
    *buffer = malloc(48);
    if (*buffer == NULL)
        return 0;
    *size = 48;
    return 1;
}

void end_buffer(void)
{
    char *buffer;
    size_t size;
    if (!make_buffer(&buffer, &size))
        return;
    buffer[size] = '\0'; // finds: heap-overflow
    free(buffer);
}

void end_buffer_in_range(void)
{
    char *buffer;
    size_t size;
    if (!make_buffer(&buffer, &size))
        return;
    buffer[size - 1] = '\0'; // safe: heap-overflow
    free(buffer);
}

size_t buffer_size(void)
{
    char *buffer;
    size_t size;
    if (!make_buffer(&buffer, &size)) // finds: memory-leak
        return 0;
    return size;
}

size_t buffer_size_tidily(void)
{
    char *buffer;
    size_t size;
    if (!make_buffer(&buffer, &size)) // safe: memory-leak
        return 0;
    free(buffer);
    return size;
}

static void ask_number(unsigned *number)
{
    if (scanf("%u", number) != 1)
        *number = 1;
}

unsigned slice(void)
{
    unsigned parts;
    ask_number(&parts);
    return 100 / parts; // finds: division-by-zero
}

unsigned slice_checked(void)
{
    unsigned parts;
    ask_number(&parts);
    return parts == 0 ? 0 : 100 / parts; // safe: division-by-zero
}

void measure_screen(int *width, int *height);

int screen_width(void)
{
    int width, height;
    measure_screen(&width, &height);
    return width; // safe: uninitialised-use
}
