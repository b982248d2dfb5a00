/* No caller is in sight, but a function that checks a value expects it to be anything. */
#include <stdio.h>
#include <string.h>

void show_label(const char *label)
{
    char copy[24];
    if (strlen(label) > sizeof copy)
        return;
    strcpy(copy, label); // finds: stack-overflow
    puts(copy);
}

void show_label_that_fits(const char *label)
{
    char copy[24];
    if (strlen(label) >= sizeof copy)
        return;
    strcpy(copy, label); // safe: stack-overflow
    puts(copy);
}

void show_any_label(const char *label)
{
    char copy[24];
    strcpy(copy, label); // safe: stack-overflow
    puts(copy);
}

void show_cut_label(const char *label)
{
    char copy[24];
    strncpy(copy, label, sizeof copy);
    puts(copy); // finds: missing-terminator
}

void show_titled(const char *name)
{
    char line[24] = "Dear ";
    strncat(line, name, sizeof line); // finds: stack-overflow
    puts(line);
}

void show_titled_with_room(const char *name)
{
    char line[24] = "Dear ";
    strncat(line, name, sizeof line - strlen(line) - 1); // safe: stack-overflow
    puts(line);
}

int first_of(const char *bytes, int count)
{
    char kept[64] = {0};
    if (count > 64)
        return -1;
    memcpy(kept, bytes, count); // finds: sign-conversion
    return kept[0];
}

int first_of_some(const char *bytes, int count)
{
    char kept[64] = {0};
    if (count < 1 || count > 64)
        return -1;
    memcpy(kept, bytes, count); // safe: sign-conversion
    return kept[0];
}

enum suit { CLUBS, HEARTS, SUITS };

int worth(enum suit suit)
{
    static const int points[SUITS] = {1, 2};
    return suit >= SUITS ? 0 : points[suit]; // safe: buffer-underread
}

struct ring {
    int slots[8];
    int next;
};

void remember(struct ring *ring, int value)
{
    if (ring->next > 8)
        ring->next = 0;
    ring->slots[ring->next++] = value; // finds: buffer-overflow
}
