#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void label_long(char *out)
{
    strcpy(out, "twenty characters..."); // finds: stack-overflow
}

static void label_short(char *out)
{
    strcpy(out, "short"); // safe: stack-overflow
}

void print_long_label(void)
{
    char label[8];
    void (*make)(char *) = label_long;
    make(label);
    puts(label);
}

void print_short_label(void)
{
    char label[8];
    void (*make)(char *) = label_short;
    make(label);
    puts(label);
}

static void run_text(const char *text)
{
    system(text); // finds: command-injection
}

static void show_text(const char *text)
{
    puts(text);
}

static void run_constant(const char *text)
{
    system(text); // safe: command-injection
}

static const struct {
    char key;
    void (*handle)(const char *);
} handlers[] = {{'!', run_text}, {'?', show_text}};

static void (*const at_exit[])(const char *) = {run_constant};

void dispatch(void)
{
    char line[64];
    if (!fgets(line, sizeof line, stdin))
        return;
    for (size_t i = 0; i < sizeof handlers / sizeof handlers[0]; i++) {
        if (line[0] == handlers[i].key)
            handlers[i].handle(line + 1);
    }
    at_exit[0]("sync");
}

typedef void (*disposer)(void *);

static void keep(void *item)
{
    (void)item;
}

static void hand_over(void *item, disposer dispose)
{
    (*dispose)(item);
}

void lend_to_free(void)
{
    void *item = malloc(8);
    hand_over(item, free);
    free(item); // finds: double-free
}

void lend_to_keep(void)
{
    void *item = malloc(8);
    hand_over(item, keep);
    free(item); // safe: double-free
}

struct button {
    void (*on_click)(void);
};

void click_new_button(void)
{
    struct button button = {NULL};
    button.on_click(); // finds: null-dereference
}

void click_new_button_checked(void)
{
    struct button button = {NULL};
    if (button.on_click)
        button.on_click(); // safe: null-dereference
}
