#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

void touch_log(void)
{
    FILE *log = fopen("events.log", "a");
    if (log)
        free(log); // finds: mismatched-release
}

void touch_log_closed(void)
{
    FILE *log = fopen("events.log", "a");
    if (log)
        fclose(log); // safe: mismatched-release
}

void print_uptime(void)
{
    char line[128];
    FILE *child = popen("/usr/bin/uptime", "r");
    if (!child)
        return;
    if (fgets(line, sizeof line, child))
        fputs(line, stdout);
    fclose(child); // finds: mismatched-release
}

void print_uptime_waiting(void)
{
    char line[128];
    FILE *child = popen("/usr/bin/uptime", "r");
    if (!child)
        return;
    if (fgets(line, sizeof line, child))
        fputs(line, stdout);
    pclose(child); // safe: mismatched-release
}

int has_spool(void)
{
    DIR *spool = opendir("/var/spool");
    if (!spool)
        return 0;
    free(spool); // finds: mismatched-release
    return 1;
}

int has_spool_closed(void)
{
    DIR *spool = opendir("/var/spool");
    if (!spool)
        return 0;
    closedir(spool); // safe: mismatched-release
    return 1;
}

static void dispose(FILE *stream)
{
    pclose(stream); // finds: mismatched-release
}

void scratch_file(void)
{
    FILE *scratch = tmpfile();
    if (scratch)
        dispose(scratch);
}

static void finish(FILE *stream)
{
    fclose(stream); // safe: mismatched-release
}

void scratch_file_closed(void)
{
    FILE *scratch = tmpfile();
    if (scratch)
        finish(scratch);
}
