#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

uint32_t payload_size(void)
{
    uint32_t total;
    if (fread(&total, sizeof total, 1, stdin) != 1)
        return 0;
    return total - 20; // finds: integer-underflow
}

uint32_t payload_size_checked(void)
{
    uint32_t total;
    if (fread(&total, sizeof total, 1, stdin) != 1 || total < 20)
        return 0;
    return total - 20; // safe: integer-underflow
}

int floor_below(void)
{
    int level;
    if (scanf("%d", &level) != 1)
        return 0;
    level--; // finds: integer-underflow
    return level;
}

int floor_below_checked(void)
{
    int level;
    if (scanf("%d", &level) != 1 || level == INT_MIN)
        return 0;
    level--; // safe: integer-underflow
    return level;
}

unsigned stock_after_large_order(void)
{
    unsigned stock = 5;
    unsigned ordered = 8;
    stock -= ordered; // finds: integer-underflow
    return stock;
}

unsigned stock_after_small_order(void)
{
    unsigned stock = 5;
    unsigned ordered = 3;
    stock -= ordered; // safe: integer-underflow
    return stock;
}

int doubled_debt(void)
{
    const char *text = getenv("BALANCE");
    int balance = text ? atoi(text) : 0;
    if (balance < 0)
        return balance * 2; // finds: integer-underflow
    return 0;
}

int doubled_debt_checked(void)
{
    const char *text = getenv("BALANCE");
    int balance = text ? atoi(text) : 0;
    if (balance < 0 && balance > INT_MIN / 2)
        return balance * 2; // safe: integer-underflow
    return 0;
}
