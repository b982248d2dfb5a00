#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct employee {
    char name[12];
    int grade;
    void (*on_leave)(void);
};

void name_employee(void)
{
    struct employee hired = {"", 0, NULL};
    static const char full[64] = "Bartholomew Featherstone";
    memcpy(hired.name, full, sizeof hired); // finds: stack-overflow
}

void name_employee_by_field(void)
{
    struct employee hired = {"", 0, NULL};
    static const char full[64] = "Bartholomew Featherstone";
    memcpy(hired.name, full, sizeof hired.name); // safe: stack-overflow
}

struct team {
    struct employee members[3];
    size_t count;
};

struct team *new_team(void)
{
    struct team *team = calloc(1, sizeof *team);
    if (team)
        team->members[3].grade = 1; // finds: heap-overflow
    return team;
}

struct team *new_team_in_range(void)
{
    struct team *team = calloc(1, sizeof *team);
    if (team)
        team->members[2].grade = 1; // safe: heap-overflow
    return team;
}

struct span {
    char *start;
    size_t size;
};

void clear_copy(void)
{
    char text[10];
    struct span whole = {.start = text, .size = 20};
    struct span copy = whole;
    memset(copy.start, 0, copy.size); // finds: stack-overflow
}

void clear_copy_exactly(void)
{
    char text[10];
    struct span whole = {.start = text, .size = sizeof text};
    struct span copy = whole;
    memset(copy.start, 0, copy.size); // safe: stack-overflow
}

union handle {
    char *text;
    void *raw;
};

void free_through_union_twice(void)
{
    union handle handle;
    handle.text = strdup("x");
    free(handle.text);
    free(handle.raw); // finds: double-free
}

void free_through_union(void)
{
    union handle handle;
    handle.text = strdup("x");
    free(handle.raw); // safe: double-free
}

union word {
    uint32_t whole;
    unsigned char bytes[4];
};

int top_byte(void)
{
    union word word;
    word.whole = 0x01020304;
    return word.bytes[4]; // finds: buffer-overread
}

int top_byte_in_range(void)
{
    union word word;
    word.whole = 0x01020304;
    return word.bytes[3]; // safe: buffer-overread
}

struct packet {
    uint32_t size;
    char data[];
};

struct packet *new_packet(void)
{
    struct packet *packet = malloc(sizeof *packet);
    if (!packet)
        return NULL;
    packet->size = 6;
    memcpy(packet->data, "hello", 6); // finds: heap-overflow
    return packet;
}

struct packet *new_packet_with_data(void)
{
    struct packet *packet = malloc(sizeof *packet + 6);
    if (!packet)
        return NULL;
    packet->size = 6;
    memcpy(packet->data, "hello", 6); // safe: heap-overflow
    return packet;
}

int corner(void)
{
    int grid[3][5] = {{0}};
    grid[4][2] = 1; // finds: stack-overflow
    return grid[0][0];
}

int corner_in_range(void)
{
    int grid[3][5] = {{0}};
    grid[2][4] = 1; // safe: stack-overflow
    return grid[0][0];
}
