#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void print_shell(void)
{
    char shell[16];
    const char *value = getenv("SHELL");
    if (!value)
        return;
    strncpy(shell, value, sizeof shell);
    printf("%s\n", shell); // finds: missing-terminator
}

void print_shell_terminated(void)
{
    char shell[16];
    const char *value = getenv("SHELL");
    if (!value)
        return;
    strncpy(shell, value, sizeof shell);
    shell[sizeof shell - 1] = '\0';
    printf("%s\n", shell); // safe: missing-terminator
}

void print_reply(int fd)
{
    char reply[128];
    ssize_t got = read(fd, reply, sizeof reply);
    if (got <= 0)
        return;
    puts(reply); // finds: missing-terminator
}

void print_reply_terminated(int fd)
{
    char reply[128];
    ssize_t got = read(fd, reply, sizeof reply - 1);
    if (got <= 0)
        return;
    reply[got] = '\0';
    puts(reply); // safe: missing-terminator
}

size_t magic_length(void)
{
    char magic[] = {'R', 'I', 'F', 'F'};
    return strlen(magic); // finds: missing-terminator
}

size_t magic_length_terminated(void)
{
    char magic[] = {'R', 'I', 'F', 'F', '\0'};
    return strlen(magic); // safe: missing-terminator
}

void underline(void)
{
    char *line = malloc(21);
    if (!line)
        return;
    memset(line, '=', 21);
    puts(line); // finds: missing-terminator
    free(line);
}

void underline_terminated(void)
{
    char *line = malloc(21);
    if (!line)
        return;
    memset(line, '=', 21);
    line[20] = '\0';
    puts(line); // safe: missing-terminator
    free(line);
}

void print_weekday(void)
{
    char day[3];
    memcpy(day, "Monday", sizeof day);
    printf("%s\n", day); // finds: missing-terminator
}

void print_weekday_with_precision(void)
{
    char day[3];
    memcpy(day, "Monday", sizeof day);
    printf("%.3s\n", day); // safe: missing-terminator
}
