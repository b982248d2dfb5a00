#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct task {
    int id;
    struct task *next;
};

void announce_late(void)
{
    char *name = strdup("backup");
    if (!name)
        return;
    free(name);
    printf("%s is done\n", name); // finds: use-after-free
}

void announce(void)
{
    char *name = strdup("backup");
    if (!name)
        return;
    printf("%s is done\n", name); // safe: use-after-free
    free(name);
}

void drop_all(struct task *task)
{
    while (task) {
        free(task);
        task = task->next; // finds: use-after-free
    }
}

void drop_all_carefully(struct task *task)
{
    while (task) {
        struct task *next = task->next; // safe: use-after-free
        free(task);
        task = next;
    }
}

static void retire(struct task *task)
{
    free(task);
}

void run_once(void)
{
    struct task *task = calloc(1, sizeof *task);
    if (!task)
        return;
    retire(task);
    task->id = -1; // finds: use-after-free
}

void run_once_in_order(void)
{
    struct task *task = calloc(1, sizeof *task);
    if (!task)
        return;
    task->id = -1; // safe: use-after-free
    retire(task);
}

int submit(struct task *task, int queue_full)
{
    if (queue_full) {
        free(task);
    }
    return task->id; // finds: use-after-free
}

int submit_and_leave(struct task *task, int queue_full)
{
    if (queue_full) {
        free(task);
        return -1;
    }
    return task->id; // safe: use-after-free
}

int reuse(void)
{
    int *cell = malloc(sizeof *cell);
    if (!cell)
        return -1;
    free(cell);
    *cell = 7; // finds: use-after-free
    return 0;
}

int reuse_renewed(void)
{
    int *cell = malloc(sizeof *cell);
    if (!cell)
        return -1;
    free(cell);
    cell = malloc(sizeof *cell);
    if (!cell)
        return -1;
    *cell = 7; // safe: use-after-free
    free(cell);
    return 0;
}
