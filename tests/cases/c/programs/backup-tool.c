/* usage: backup [-n] [-k KEEP] [-l LABEL] */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

struct options {
    int dry_run;
    int keep;
    const char *label;
};

static int parse_count(const char *text, int *count)
{
    char *end;
    errno = 0;
    long value = strtol(text, &end, 10);
    if (errno != 0 || end == text || *end != '\0' || value < 1 || value > 99)
        return -1;
    *count = (int)value; // safe: integer-truncation
    return 0;
}

static int parse_options(int argc, char **argv, struct options *options)
{
    int flag;
    while ((flag = getopt(argc, argv, "nk:l:")) != -1) {
        if (flag == 'n')
            options->dry_run = 1;
        else if (flag == 'l')
            options->label = optarg;
        else if (flag != 'k' || parse_count(optarg, &options->keep) != 0)
            return -1;
    }
    return optind == argc ? 0 : -1;
}

static void rotate(int keep)
{
    char older[32], newer[32];
    for (int n = keep; n > 0; n--) {
        sprintf(older, "backup.%d.tar", n); // safe: stack-overflow
        sprintf(newer, "backup.%d.tar", n - 1); // safe: integer-underflow
        if (rename(newer, older) != 0 && errno != ENOENT) // safe: path-traversal
            perror(newer);
    }
}

static int archive(const struct options *options)
{
    char command[200];
    int size = snprintf(command, sizeof command, "tar -cf backup.0.tar --label=%s data", options->label);
    if (size < 0 || size >= (int)sizeof command)
        return -1;
    if (options->dry_run)
        return puts(command) == EOF;
    return system(command); // finds: command-injection
}

static int note_success(void)
{
    char stamp[32];
    struct tm parts;
    time_t now = time(NULL); // safe: predictable-value
    FILE *history = fopen("backup.history", "a"); // finds: handle-leak
    if (history == NULL)
        return -1;
    if (gmtime_r(&now, &parts) == NULL || strftime(stamp, sizeof stamp, "%F %T", &parts) == 0)
        return -1;
    fprintf(history, "%s\n", stamp); // safe: uninitialised-use
    return fclose(history);
}

int main(int argc, char **argv)
{
    struct options options = {0, 3, "nightly"};
    if (parse_options(argc, argv, &options) != 0) {
        fputs("usage: backup [-n] [-k KEEP] [-l LABEL]\n", stderr);
        return 2;
    }
    if (!options.dry_run)
        rotate(options.keep);
    if (archive(&options) != 0)
        return 1;
    return options.dry_run ? 0 : note_success() != 0;
}
