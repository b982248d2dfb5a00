#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *colour_code(unsigned rgb)
{
    char code[12];
    snprintf(code, sizeof code, "#%06x", rgb);
    return code; // finds: stack-address-escape
}

const char *colour_code_static(unsigned rgb)
{
    static char code[12];
    snprintf(code, sizeof code, "#%06x", rgb);
    return code; // safe: stack-address-escape
}

struct options {
    int verbose;
};

struct options *active_options;

void use_defaults(void)
{
    struct options defaults = {0};
    active_options = &defaults; // finds: stack-address-escape
}

void use_defaults_static(void)
{
    static struct options defaults = {0};
    active_options = &defaults; // safe: stack-address-escape
}

void get_unit(const char **out)
{
    const char unit[] = "kg";
    *out = unit; // finds: stack-address-escape
}

void get_unit_literal(const char **out)
{
    const char *unit = "kg";
    *out = unit; // safe: stack-address-escape
}

char *extension(void)
{
    char name[] = "photo.jpeg";
    char *tail = name + 6;
    return tail; // finds: stack-address-escape
}

char *extension_copied(void)
{
    char name[] = "photo.jpeg";
    char *tail = name + 6;
    return strdup(tail); // safe: stack-address-escape
}

void run_verbosely(void (*job)(void))
{
    struct options loud = {1};
    struct options *before = active_options;
    active_options = &loud; // safe: stack-address-escape
    job();
    active_options = before;
}
