#include <stdio.h>
#include <string.h>

int count_words(void)
{
    char line[512], *words[16];
    int count = 0;
    if (!fgets(line, sizeof line, stdin))
        return 0;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " "))
        words[count++] = word; // finds: stack-overflow
    return count;
}

int count_words_of_a_short_line(void)
{
    char line[30], *words[16];
    int count = 0;
    if (!fgets(line, sizeof line, stdin))
        return 0;
    for (char *word = strtok(line, " "); word; word = strtok(NULL, " "))
        words[count++] = word; // safe: stack-overflow
    return count;
}

struct entry {
    struct entry *next;
    int key, value;
};

static struct entry *look_up(struct entry *entry, int key)
{
    for (; entry; entry = entry->next)
        if (entry->key == key)
            return entry;
    return NULL;
}

int value_of(struct entry *first, int key)
{
    return look_up(first, key)->value; // finds: null-dereference
}

static int stack[4], height;

int main(void)
{
    int number;
    while (scanf("%d", &number) == 1)
        stack[height++] = number; // finds: buffer-overflow
    return 0;
}
