#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int list_folder(void)
{
    char command[256];
    const char *folder = getenv("FOLDER");
    if (!folder)
        return -1;
    snprintf(command, sizeof command, "ls -l %s", folder);
    return system(command); // finds: command-injection
}

int list_folder_fixed(void)
{
    char command[256];
    const char *folder = "/srv/reports";
    if (!folder)
        return -1;
    snprintf(command, sizeof command, "ls -l %s", folder);
    return system(command); // safe: command-injection
}

void show_process(void)
{
    char line[32], command[64];
    if (!fgets(line, sizeof line, stdin))
        return;
    snprintf(command, sizeof command, "ps -p %s", line);
    FILE *child = popen(command, "r"); // finds: command-injection
    if (child)
        pclose(child);
}

void show_process_by_number(void)
{
    char line[32], command[64];
    if (!fgets(line, sizeof line, stdin))
        return;
    snprintf(command, sizeof command, "ps -p %d", atoi(line));
    FILE *child = popen(command, "r"); // safe: command-injection
    if (child)
        pclose(child);
}

void say(void)
{
    char words[100];
    if (!fgets(words, sizeof words, stdin))
        return;
    char command[128] = "echo said: ";
    strcat(command, words);
    execl("/bin/sh", "sh", "-c", command, (char *)NULL); // finds: command-injection
}

void say_without_shell(void)
{
    char words[100];
    if (!fgets(words, sizeof words, stdin))
        return;
    execl("/bin/echo", "echo", "said:", words, (char *)NULL); // safe: command-injection
}

static int run(const char *command)
{
    return system(command); // finds: command-injection
}

int maintain(void)
{
    const char *action = getenv("ACTION");
    if (!action)
        return 0;
    return run(action);
}

static int run_known(const char *command)
{
    return system(command); // safe: command-injection
}

int maintain_from_list(void)
{
    const char *action = getenv("ACTION");
    if (!action)
        return 0;
    return run_known(strcmp(action, "flush") == 0 ? "sync" : "true");
}
