#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NAME_SIZE 16
#define LINE_SIZE (NAME_SIZE * 2 + 1)
#define COUNT(array) (sizeof(array) / sizeof((array)[0]))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define NEW(type, n) ((type *)malloc((n) * sizeof(type)))
#define DROP(p) free(p)
#define DROP_AND_CLEAR(p) \
    do {                  \
        free(p);          \
        (p) = NULL;       \
    } while (0)
#define RETURN_IF(condition) \
    do {                     \
        if (condition)       \
            return;          \
    } while (0)
#define EACH(i, n) for (size_t i = 0; i < (n); i++)
#define SETTING(name) setting_##name
#define QUOTE(text) #text
#define SAY(...) printf(__VA_ARGS__)

void read_name(void)
{
    char text[NAME_SIZE];
    if (fgets(text, LINE_SIZE, stdin)) // finds: stack-overflow
        puts(text);
}

void read_line(void)
{
    char text[LINE_SIZE];
    if (fgets(text, LINE_SIZE, stdin)) // safe: stack-overflow
        puts(text);
}

int fill_weights_by_bytes(void)
{
    int weights[6] = {0};
    EACH(i, sizeof weights)
        weights[i] = 1; // finds: stack-overflow
    return weights[0];
}

int fill_weights(void)
{
    int weights[6] = {0};
    EACH(i, COUNT(weights))
        weights[i] = 1; // safe: stack-overflow
    return weights[0];
}

void pad(void)
{
    char field[NAME_SIZE];
    size_t width;
    RETURN_IF(scanf("%zu", &width) != 1);
    memset(field, ' ', MIN(width, LINE_SIZE)); // finds: stack-overflow
}

void pad_clamped(void)
{
    char field[NAME_SIZE];
    size_t width;
    RETURN_IF(scanf("%zu", &width) != 1);
    memset(field, ' ', MIN(width, NAME_SIZE)); // safe: stack-overflow
}

void drop_twice(void)
{
    long *values = NEW(long, 4);
    RETURN_IF(!values);
    values[3] = 1;
    DROP(values);
    free(values); // finds: double-free
}

void drop_twice_clearing(void)
{
    long *values = NEW(long, 4);
    RETURN_IF(!values);
    values[3] = 1;
    DROP_AND_CLEAR(values);
    free(values); // safe: double-free
}

static char setting_short[4], setting_long[12];

void set_short(void)
{
    strcpy(SETTING(short), QUOTE(automatic)); // finds: buffer-overflow
}

void set_long(void)
{
    strcpy(SETTING(long), QUOTE(automatic)); // safe: buffer-overflow
}

void say_user(void)
{
    const char *user = getenv("USER");
    RETURN_IF(user == NULL);
    SAY(user); // finds: format-string
}

void say_user_as_text(void)
{
    const char *user = getenv("USER");
    RETURN_IF(user == NULL);
    SAY("%s", user); // safe: format-string
}

#undef NAME_SIZE
#define NAME_SIZE 64

void read_long_name(void)
{
    char text[NAME_SIZE];
    if (fgets(text, 64, stdin)) // safe: stack-overflow
        puts(text);
}
