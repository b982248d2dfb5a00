#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int booked[30];

void book(void)
{
    int room;
    if (scanf("%d", &room) != 1)
        return;
    if (room < 30)
        booked[room] = 1; // finds: buffer-underwrite
}

void book_checked(void)
{
    int room;
    if (scanf("%d", &room) != 1)
        return;
    if (room >= 0 && room < 30)
        booked[room] = 1; // safe: buffer-underwrite
}

int count_down(void)
{
    int steps[8];
    for (int i = 7; i >= -1; i--)
        steps[i] = i; // finds: buffer-underwrite
    return steps[0];
}

int count_down_to_zero(void)
{
    int steps[8];
    for (int i = 7; i >= 0; i--)
        steps[i] = i; // safe: buffer-underwrite
    return steps[0];
}

char *new_frame(void)
{
    char *frame = calloc(64, 1);
    if (!frame)
        return NULL;
    char *payload = frame;
    memcpy(payload - 4, "HEAD", 4); // finds: buffer-underwrite
    return frame;
}

char *new_frame_with_headroom(void)
{
    char *frame = calloc(64, 1);
    if (!frame)
        return NULL;
    char *payload = frame + 4;
    memcpy(payload - 4, "HEAD", 4); // safe: buffer-underwrite
    return frame;
}

static int slot_of(char grade)
{
    if (grade >= 'A' && grade <= 'F')
        return grade - 'A';
    return -1;
}

int mark_grade(void)
{
    int seen[6] = {0};
    int slot = slot_of('X');
    seen[slot] = 1; // finds: buffer-underwrite
    return seen[0];
}

int mark_grade_if_known(void)
{
    int seen[6] = {0};
    int slot = slot_of('X');
    if (slot < 0)
        return -1;
    seen[slot] = 1; // safe: buffer-underwrite
    return seen[0];
}
