#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int next_ticket(void)
{
    int last;
    if (scanf("%d", &last) != 1)
        return 0;
    return last + 1; // finds: integer-overflow
}

int next_ticket_checked(void)
{
    int last;
    if (scanf("%d", &last) != 1 || last == INT_MAX)
        return 0;
    return last + 1; // safe: integer-overflow
}

long long price_in_cents(void)
{
    const char *text = getenv("PRICE");
    int euros = text ? atoi(text) : 0;
    if (euros < 0)
        return 0;
    return euros * 100; // finds: integer-overflow
}

long long price_in_cents_widened(void)
{
    const char *text = getenv("PRICE");
    int euros = text ? atoi(text) : 0;
    if (euros < 0)
        return 0;
    return (long long)euros * 100; // safe: integer-overflow
}

int seconds_in_a_century(void)
{
    int years = 100;
    int seconds_a_year = 365 * 24 * 3600;
    return years * seconds_a_year; // finds: integer-overflow
}

int seconds_in_a_decade(void)
{
    int years = 10;
    int seconds_a_year = 365 * 24 * 3600;
    return years * seconds_a_year; // safe: integer-overflow
}

uint32_t table_bytes(void)
{
    uint32_t rows;
    if (fread(&rows, sizeof rows, 1, stdin) != 1)
        return 0;
    return rows * 24; // finds: integer-overflow
}

uint32_t table_bytes_checked(void)
{
    uint32_t rows;
    if (fread(&rows, sizeof rows, 1, stdin) != 1)
        return 0;
    if (rows > UINT32_MAX / 24)
        return 0;
    return rows * 24; // safe: integer-overflow
}

int area(void)
{
    int width, height;
    if (scanf("%d %d", &width, &height) != 2 || width < 0 || height < 0)
        return -1;
    if (width > 100000 || height > 100000)
        return -1;
    return width * height; // finds: integer-overflow
}

int area_checked(void)
{
    int width, height;
    if (scanf("%d %d", &width, &height) != 2 || width < 0 || height < 0)
        return -1;
    if (width > 10000 || height > 10000)
        return -1;
    return width * height; // safe: integer-overflow
}
