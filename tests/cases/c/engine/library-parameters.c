// threat-model: library
#include <stdio.h>
#include <string.h>

void log_name(const char *name)
{
    char line[32];
    strcpy(line, name); // finds: stack-overflow
    puts(line);
}

void log_name_bounded(const char *name)
{
    char line[32];
    if (strlen(name) >= sizeof line)
        return;
    strcpy(line, name); // safe: stack-overflow
    puts(line);
}

unsigned percent(unsigned total)
{
    return 100 / total; // finds: division-by-zero
}

unsigned percent_checked(unsigned total)
{
    return total == 0 ? 0 : 100 / total; // safe: division-by-zero
}

static void log_fixed(const char *name)
{
    char line[32];
    strcpy(line, name); // safe: stack-overflow
    puts(line);
}

void log_start(void)
{
    log_fixed("start");
}
