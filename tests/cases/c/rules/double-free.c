#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int echo(void)
{
    int status = 0;
    char *line = malloc(100);
    if (!line)
        return -1;
    if (fgets(line, 100, stdin)) {
        fputs(line, stdout);
    } else {
        free(line);
        status = -1;
    }
    free(line); // finds: double-free
    return status;
}

int echo_clearing(void)
{
    int status = 0;
    char *line = malloc(100);
    if (!line)
        return -1;
    if (fgets(line, 100, stdin)) {
        fputs(line, stdout);
    } else {
        free(line);
        line = NULL;
        status = -1;
    }
    free(line); // safe: double-free
    return status;
}

void two_names(void)
{
    char *name = strdup("guest");
    char *shown = name;
    free(name);
    free(shown); // finds: double-free
}

void two_names_copied(void)
{
    char *name = strdup("guest");
    char *shown = strdup("guest");
    free(name);
    free(shown); // safe: double-free
}

static void send_and_free(char *message)
{
    puts(message);
    free(message);
}

void notify(void)
{
    char *message = strdup("ready");
    if (!message)
        return;
    send_and_free(message);
    free(message); // finds: double-free
}

static void send_only(char *message)
{
    puts(message);
}

void notify_as_owner(void)
{
    char *message = strdup("ready");
    if (!message)
        return;
    send_only(message);
    free(message); // safe: double-free
}

void retry(void)
{
    char *scratch = malloc(16);
    for (int attempt = 0; attempt < 3; attempt++) {
        printf("attempt %d\n", attempt);
        free(scratch); // finds: double-free
    }
}

void retry_then_free(void)
{
    char *scratch = malloc(16);
    for (int attempt = 0; attempt < 3; attempt++) {
        printf("attempt %d\n", attempt);
    }
    free(scratch); // safe: double-free
}

struct pair {
    char *key, *value;
};

void clear_pair(struct pair *pair)
{
    free(pair->key);
    free(pair->key); // finds: double-free
}

void clear_pair_fully(struct pair *pair)
{
    free(pair->key);
    free(pair->value); // safe: double-free
}
