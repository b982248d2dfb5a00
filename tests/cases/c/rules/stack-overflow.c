#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void greet(void)
{
    char name[32];
    const char *user = getenv("USER");
    if (user == NULL)
        return;
    strcpy(name, user); // finds: stack-overflow
    printf("hello, %s\n", name);
}

void greet_bounded(void)
{
    char name[32];
    const char *user = getenv("USER");
    if (user == NULL || strlen(user) >= sizeof name)
        return;
    strcpy(name, user); // safe: stack-overflow
    printf("hello, %s\n", name);
}

int last_square(void)
{
    int squares[10];
    for (int i = 0; i <= 10; i++)
        squares[i] = i * i; // finds: stack-overflow
    return squares[9];
}

int last_square_in_range(void)
{
    int squares[10];
    for (int i = 0; i < 10; i++)
        squares[i] = i * i; // safe: stack-overflow
    return squares[9];
}

void print_banner(void)
{
    char banner[16] = "Welcome to ";
    strcat(banner, "the library"); // finds: stack-overflow
    puts(banner);
}

void print_banner_with_room(void)
{
    char banner[24] = "Welcome to ";
    strcat(banner, "the library"); // safe: stack-overflow
    puts(banner);
}

void relay(int from, int to)
{
    char chunk[256];
    ssize_t got = read(from, chunk, 1024); // finds: stack-overflow
    if (got > 0 && write(to, chunk, (size_t)got) < 0)
        perror("write");
}

void relay_what_fits(int from, int to)
{
    char chunk[256];
    ssize_t got = read(from, chunk, sizeof chunk); // safe: stack-overflow
    if (got > 0 && write(to, chunk, (size_t)got) < 0)
        perror("write");
}

void ask_town(void)
{
    char town[20];
    if (scanf("%s", town) == 1) // finds: stack-overflow
        puts(town);
}

void ask_town_with_width(void)
{
    char town[20];
    if (scanf("%19s", town) == 1) // safe: stack-overflow
        puts(town);
}

int vote(void)
{
    int tally[5] = {0};
    int choice;
    if (scanf("%d", &choice) != 1 || choice < 0)
        return -1;
    tally[choice] = 1; // finds: stack-overflow
    return tally[0];
}

int vote_checked(void)
{
    int tally[5] = {0};
    int choice;
    if (scanf("%d", &choice) != 1 || choice < 0 || choice > 4)
        return -1;
    tally[choice] = 1; // safe: stack-overflow
    return tally[0];
}
