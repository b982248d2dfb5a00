#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DAYS 7

static int visits[DAYS];
static char language[8];
char status_line[16];

void clear_visits(void)
{
    for (int day = 1; day <= DAYS; day++)
        visits[day] = 0; // finds: buffer-overflow
}

void clear_visits_in_range(void)
{
    for (int day = 1; day <= DAYS; day++)
        visits[day - 1] = 0; // safe: buffer-overflow
}

void pick_language(void)
{
    const char *wanted = getenv("LANG");
    if (wanted)
        sprintf(language, "%s", wanted); // finds: buffer-overflow
}

void pick_language_truncated(void)
{
    const char *wanted = getenv("LANG");
    if (wanted)
        snprintf(language, sizeof language, "%s", wanted); // safe: buffer-overflow
}

void set_offline(void)
{
    strcpy(status_line, "the printer is offline"); // finds: buffer-overflow
}

void set_offline_briefly(void)
{
    strcpy(status_line, "offline"); // safe: buffer-overflow
}

const char *next_line(void)
{
    static char line[80];
    return fgets(line, 128, stdin); // finds: buffer-overflow
}

const char *next_line_sized(void)
{
    static char line[80];
    return fgets(line, sizeof line, stdin); // safe: buffer-overflow
}

void close_day(void)
{
    unsigned day;
    if (scanf("%u", &day) == 1 && day <= DAYS)
        visits[day] = -1; // finds: buffer-overflow
}

void close_day_checked(void)
{
    unsigned day;
    if (scanf("%u", &day) == 1 && day < DAYS)
        visits[day] = -1; // safe: buffer-overflow
}
