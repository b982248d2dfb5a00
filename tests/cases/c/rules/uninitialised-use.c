#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int postage(int grams)
{
    int price;
    if (grams < 100)
        price = 120;
    else if (grams < 500)
        price = 340;
    return price; // finds: uninitialised-use
}

int postage_with_default(int grams)
{
    int price = 900;
    if (grams < 100)
        price = 120;
    else if (grams < 500)
        price = 340;
    return price; // safe: uninitialised-use
}

const char *suit_name(int suit)
{
    const char *name;
    switch (suit) {
    case 0:
        name = "hearts";
        break;
    case 1:
        name = "spades";
        break;
    }
    return name; // finds: uninitialised-use
}

const char *suit_name_with_default(int suit)
{
    const char *name;
    switch (suit) {
    case 0:
        name = "hearts";
        break;
    case 1:
        name = "spades";
        break;
    default:
        name = "other";
    }
    return name; // safe: uninitialised-use
}

struct size {
    int width, height;
};

void print_size(void)
{
    struct size size;
    size.width = 80;
    printf("%dx%d\n", size.width, size.height); // finds: uninitialised-use
}

void print_size_complete(void)
{
    struct size size;
    size.width = 80;
    size.height = 24;
    printf("%dx%d\n", size.width, size.height); // safe: uninitialised-use
}

void print_first_bin(void)
{
    int *bins = malloc(8 * sizeof *bins);
    if (!bins)
        return;
    printf("%d\n", bins[0]); // finds: uninitialised-use
    free(bins);
}

void print_first_bin_cleared(void)
{
    int *bins = calloc(8, sizeof *bins);
    if (!bins)
        return;
    printf("%d\n", bins[0]); // safe: uninitialised-use
    free(bins);
}

void print_path(void)
{
    char path[32];
    strcat(path, "/var"); // finds: uninitialised-use
    puts(path);
}

void print_path_from_empty(void)
{
    char path[32] = "";
    strcat(path, "/var"); // safe: uninitialised-use
    puts(path);
}

void store_answer(void)
{
    static int answer;
    int *target;
    *target = 42; // finds: uninitialised-use
    printf("%d\n", answer);
}

void store_answer_aimed(void)
{
    static int answer;
    int *target = &answer;
    *target = 42; // safe: uninitialised-use
    printf("%d\n", answer);
}
