#include <stdio.h>
#include <string.h>

#include "include/badge.h"

void print_initials(void)
{
    Badge badge;
    strcpy(badge.initials, "Visitor"); // finds: stack-overflow
    puts(badge.initials);
}

void print_name(void)
{
    Badge badge;
    strcpy(badge.name, "Visitor"); // safe: stack-overflow
    puts(badge.name);
}

void issue_late(void)
{
    Badge *badge = badge_new();
    badge_free(badge);
    puts(badge->name); // finds: use-after-free
}

void issue(void)
{
    Badge *badge = badge_new();
    puts(badge->name); // safe: use-after-free
    badge_free(badge);
}

int columns_of_empty_badge(void)
{
    return badge_columns(0);
}
