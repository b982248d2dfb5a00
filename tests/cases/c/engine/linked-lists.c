#include <stdio.h>
#include <stdlib.h>

struct node {
    int value;
    struct node *next;
};

static struct node *push(struct node *head, int value)
{
    struct node *node = malloc(sizeof *node);
    if (!node)
        abort();
    node->value = value;
    node->next = head;
    return node;
}

void free_list_in_header(struct node *head)
{
    for (struct node *node = head; node; node = node->next) // finds: use-after-free
        free(node);
}

void free_list(struct node *head)
{
    for (struct node *node = head, *next; node; node = next) { // safe: use-after-free
        next = node->next;
        free(node);
    }
}

int value_after(struct node *node, int wanted)
{
    while (node != NULL && node->value != wanted)
        node = node->next;
    return node->value; // finds: null-dereference
}

int value_after_checked(struct node *node, int wanted)
{
    while (node != NULL && node->value != wanted)
        node = node->next;
    return !node ? 0 : node->value; // safe: null-dereference
}

void append(struct node *tail, int value)
{
    struct node *node = push(NULL, value); // finds: memory-leak
    if (value < 0) {
        return;
    }
    tail->next = node;
}

void append_linked(struct node *tail, int value)
{
    struct node *node = push(NULL, value); // safe: memory-leak
    if (value < 0) {
        free(node);
        return;
    }
    tail->next = node;
}

void print_list(const struct node *node)
{
    while (node) { // finds: endless-loop
        printf("%d\n", node->value);
    }
}

void print_list_advancing(const struct node *node)
{
    while (node) { // safe: endless-loop
        printf("%d\n", node->value);
        node = node->next;
    }
}

void remove_all(struct node **link, int value)
{
    while (*link) {
        struct node *node = *link;
        if (node->value == value) {
            *link = node->next;
            free(node); // safe: double-free
        } else {
            link = &node->next; // safe: use-after-free
        }
    }
}

void build_and_free(void)
{
    struct node *head = NULL;
    for (int i = 0; i < 10; i++)
        head = push(head, i); // safe: memory-leak
    while (head) {
        struct node *next = head->next; // safe: use-after-free
        free(head);
        head = next;
    }
}
