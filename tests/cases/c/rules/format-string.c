#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <syslog.h>

void echo(void)
{
    char line[100];
    if (fgets(line, sizeof line, stdin))
        printf(line); // finds: format-string
}

void echo_as_text(void)
{
    char line[100];
    if (fgets(line, sizeof line, stdin))
        printf("%s", line); // safe: format-string
}

void print_prompt(void)
{
    char prompt[64];
    const char *custom = getenv("PROMPT");
    snprintf(prompt, sizeof prompt, custom ? custom : "> "); // finds: format-string
    fputs(prompt, stdout);
}

void print_prompt_as_text(void)
{
    char prompt[64];
    const char *custom = getenv("PROMPT");
    snprintf(prompt, sizeof prompt, "%s", custom ? custom : "> "); // safe: format-string
    fputs(prompt, stdout);
}

void log_request(int client)
{
    char request[200];
    ssize_t got = recv(client, request, sizeof request - 1, 0);
    if (got <= 0)
        return;
    request[got] = '\0';
    syslog(LOG_INFO, request); // finds: format-string
}

void log_request_as_text(int client)
{
    char request[200];
    ssize_t got = recv(client, request, sizeof request - 1, 0);
    if (got <= 0)
        return;
    request[got] = '\0';
    syslog(LOG_INFO, "%s", request); // safe: format-string
}

static void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments); // finds: format-string
    va_end(arguments);
}

void reject_terminal(void)
{
    const char *terminal = getenv("TERM");
    if (terminal)
        complain(terminal);
}

static void remark(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments); // safe: format-string
    va_end(arguments);
}

void reject_terminal_as_text(void)
{
    const char *terminal = getenv("TERM");
    if (terminal)
        remark("%s", terminal);
}

void print_count(int count)
{
    const char *format = getenv("TERSE") ? "%d\n" : "%d files\n";
    printf(format, count); // safe: format-string
}
