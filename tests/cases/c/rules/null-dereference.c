#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct user {
    int id;
    int active;
};

static struct user users[4];

int is_active(const struct user *user)
{
    return user == NULL && user->active; // finds: null-dereference
}

int is_active_checked(const struct user *user)
{
    return user != NULL && user->active; // safe: null-dereference
}

void activate(int id)
{
    struct user *found = NULL;
    for (int i = 0; i < 4; i++) {
        if (users[i].id == id)
            found = &users[i];
    }
    found->active = 1; // finds: null-dereference
}

void activate_checked(int id)
{
    struct user *found = NULL;
    for (int i = 0; i < 4; i++) {
        if (users[i].id == id)
            found = &users[i];
    }
    if (found == NULL)
        return;
    found->active = 1; // safe: null-dereference
}

size_t editor_length(void)
{
    const char *editor = getenv("EDITOR");
    return strlen(editor); // finds: null-dereference
}

size_t editor_length_checked(void)
{
    const char *editor = getenv("EDITOR");
    if (editor == NULL)
        editor = "vi";
    return strlen(editor); // safe: null-dereference
}

void print_key(void)
{
    char line[80];
    if (!fgets(line, sizeof line, stdin))
        return;
    char *equals = strchr(line, '=');
    *equals = '\0'; // finds: null-dereference
    puts(line);
}

void print_key_checked(void)
{
    char line[80];
    if (!fgets(line, sizeof line, stdin))
        return;
    char *equals = strchr(line, '=');
    if (!equals)
        return;
    *equals = '\0'; // safe: null-dereference
    puts(line);
}

static struct user *user_at(int index)
{
    return index >= 0 && index < 4 ? &users[index] : NULL;
}

int id_of_fifth(void)
{
    return user_at(4)->id; // finds: null-dereference
}

int id_of_fourth(void)
{
    return user_at(3)->id; // safe: null-dereference
}

int id_of(const struct user *user)
{
    return user->id; // safe: null-dereference
}
