#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void print_prefix(void)
{
    const char alphabet[] = "abcdefghijklmnopqrstuvwxyz";
    char prefix[27] = "";
    int count;
    if (scanf("%d", &count) != 1 || count > 26)
        return;
    memcpy(prefix, alphabet, count); // finds: sign-conversion
    puts(prefix);
}

void print_prefix_checked(void)
{
    const char alphabet[] = "abcdefghijklmnopqrstuvwxyz";
    char prefix[27] = "";
    int count;
    if (scanf("%d", &count) != 1 || count < 0 || count > 26)
        return;
    memcpy(prefix, alphabet, count); // safe: sign-conversion
    puts(prefix);
}

void keep_chunk(int fd)
{
    static char kept[64];
    char chunk[64] = {0};
    ssize_t got = read(fd, chunk, sizeof chunk);
    if (got == 0)
        return;
    memcpy(kept, chunk, got); // finds: sign-conversion
}

void keep_chunk_checked(int fd)
{
    static char kept[64];
    char chunk[64] = {0};
    ssize_t got = read(fd, chunk, sizeof chunk);
    if (got <= 0)
        return;
    memcpy(kept, chunk, got); // safe: sign-conversion
}

char *new_page(void)
{
    const char *text = getenv("PAGE_SIZE");
    int size = text ? atoi(text) : 512;
    if (size > 4096)
        return NULL;
    return malloc(size); // finds: sign-conversion
}

char *new_page_checked(void)
{
    const char *text = getenv("PAGE_SIZE");
    int size = text ? atoi(text) : 512;
    if (size <= 0 || size > 4096)
        return NULL;
    return malloc(size); // safe: sign-conversion
}

void indent(void)
{
    char spaces[16] = "";
    int width = 8, used = 11;
    int missing = width - used;
    if (missing != 0)
        memset(spaces, ' ', missing); // finds: sign-conversion
    fputs(spaces, stdout);
}

void indent_if_needed(void)
{
    char spaces[16] = "";
    int width = 8, used = 11;
    int missing = width - used;
    if (missing > 0)
        memset(spaces, ' ', missing); // safe: sign-conversion
    fputs(spaces, stdout);
}
