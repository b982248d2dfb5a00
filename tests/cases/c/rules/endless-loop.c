#include <stdio.h>
#include <stdlib.h>

void print_rows(void)
{
    int row = 0;
    while (row < 10) { // finds: endless-loop
        printf("row %d\n", row);
    }
}

void print_rows_advancing(void)
{
    int row = 0;
    while (row < 10) { // safe: endless-loop
        printf("row %d\n", row);
        row++;
    }
}

void print_backwards(void)
{
    for (unsigned i = 9; i >= 0; i--) // finds: endless-loop
        putchar('.');
}

void print_backwards_signed(void)
{
    for (int i = 9; i >= 0; i--) // safe: endless-loop
        putchar('.');
}

void skip_line(void)
{
    int c = getchar();
    while (c != '\n') // finds: endless-loop
        c = getchar();
}

void skip_line_or_end(void)
{
    int c = getchar();
    while (c != '\n' && c != EOF) // safe: endless-loop
        c = getchar();
}

void spin_dial(void)
{
    int angle = 0;
    do {
        printf("%d\n", angle);
        angle = (angle + 90) % 360;
    } while (angle < 360); // misses: endless-loop
}

void spin_dial_once(void)
{
    int angle = 0;
    do {
        printf("%d\n", angle);
        angle = (angle + 90) % 360;
    } while (angle != 0); // safe: endless-loop
}

void print_ruler(void)
{
    int step;
    if (scanf("%d", &step) != 1 || step < 0 || step > 50)
        return;
    for (int at = 0; at < 100; at += step) // finds: endless-loop
        printf("%d\n", at);
}

void print_ruler_checked(void)
{
    int step;
    if (scanf("%d", &step) != 1 || step < 1 || step > 50)
        return;
    for (int at = 0; at < 100; at += step) // safe: endless-loop
        printf("%d\n", at);
}

void copy_input(void)
{
    for (;;) { // safe: endless-loop
        int c = getchar();
        if (c == EOF)
            break;
        putchar(c);
    }
}
