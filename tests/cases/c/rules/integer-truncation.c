#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

uint16_t listen_port(void)
{
    const char *text = getenv("PORT");
    int number = text ? atoi(text) : 8080;
    if (number < 1)
        return 8080;
    uint16_t port = number; // finds: integer-truncation
    return port;
}

uint16_t listen_port_checked(void)
{
    const char *text = getenv("PORT");
    int number = text ? atoi(text) : 8080;
    if (number < 1 || number > 65535)
        return 8080;
    uint16_t port = number; // safe: integer-truncation
    return port;
}

int read_offset(void)
{
    long long wide;
    if (scanf("%lld", &wide) != 1 || wide < 0)
        return 0;
    int offset = (int)wide; // finds: integer-truncation
    return offset;
}

int read_offset_checked(void)
{
    long long wide;
    if (scanf("%lld", &wide) != 1 || wide < 0 || wide > INT_MAX)
        return 0;
    int offset = (int)wide; // safe: integer-truncation
    return offset;
}

void print_distance(void)
{
    int metres = 42195;
    short shown = metres; // finds: integer-truncation
    printf("%ld m\n", (long)shown);
}

void print_distance_wide(void)
{
    int metres = 42195;
    long shown = metres; // safe: integer-truncation
    printf("%ld m\n", (long)shown);
}

struct lamp {
    unsigned char brightness;
};

void dim(struct lamp *lamp)
{
    unsigned level;
    if (scanf("%u", &level) != 1)
        return;
    lamp->brightness = level; // finds: integer-truncation
}

void dim_clamped(struct lamp *lamp)
{
    unsigned level;
    if (scanf("%u", &level) != 1)
        return;
    if (level > 255)
        level = 255;
    lamp->brightness = level; // safe: integer-truncation
}

unsigned char low_byte(void)
{
    unsigned word;
    if (scanf("%u", &word) != 1)
        return 0;
    return word & 0xff; // safe: integer-truncation
}
