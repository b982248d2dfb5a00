#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

wchar_t *copy_wide_in_bytes(const wchar_t *text)
{
    wchar_t *copy = malloc(wcslen(text) + 1);
    if (copy)
        wcscpy(copy, text); // finds: heap-overflow
    return copy;
}

wchar_t *copy_wide(const wchar_t *text)
{
    wchar_t *copy = malloc((wcslen(text) + 1) * sizeof *copy);
    if (copy)
        wcscpy(copy, text); // safe: heap-overflow
    return copy;
}

void read_wide_in_bytes(void)
{
    wchar_t line[40];
    if (fgetws(line, sizeof line, stdin)) // finds: stack-overflow
        fputws(line, stdout);
}

void read_wide(void)
{
    wchar_t line[40];
    if (fgetws(line, sizeof line / sizeof line[0], stdin)) // safe: stack-overflow
        fputws(line, stdout);
}

void greet_wide(void)
{
    wchar_t greeting[10] = L"Guten ";
    wcscat(greeting, L"Morgen"); // finds: stack-overflow
    fputws(greeting, stdout);
}

void greet_wide_with_room(void)
{
    wchar_t greeting[16] = L"Guten ";
    wcscat(greeting, L"Morgen"); // safe: stack-overflow
    fputws(greeting, stdout);
}

size_t shorten_wide(void)
{
    wchar_t month[4];
    wcsncpy(month, L"September", 4);
    return wcslen(month); // finds: missing-terminator
}

size_t shorten_wide_terminated(void)
{
    wchar_t month[4];
    wcsncpy(month, L"September", 4);
    month[3] = L'\0';
    return wcslen(month); // safe: missing-terminator
}

void echo_wide(void)
{
    wchar_t line[40];
    if (fgetws(line, 40, stdin))
        wprintf(line); // finds: format-string
}

void echo_wide_as_text(void)
{
    wchar_t line[40];
    if (fgetws(line, 40, stdin))
        wprintf(L"%ls", line); // safe: format-string
}
