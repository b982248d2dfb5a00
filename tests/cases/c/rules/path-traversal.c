#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

FILE *open_page(void)
{
    char path[256];
    const char *page = getenv("QUERY_STRING");
    if (!page)
        return NULL;
    snprintf(path, sizeof path, "/srv/pages/%s", page);
    return fopen(path, "r"); // finds: path-traversal
}

FILE *open_page_checked(void)
{
    char path[256];
    const char *page = getenv("QUERY_STRING");
    if (!page || strstr(page, ".."))
        return NULL;
    snprintf(path, sizeof path, "/srv/pages/%s", page);
    return fopen(path, "r"); // safe: path-traversal
}

int remove_upload(void)
{
    char name[64];
    char path[96] = "uploads/";
    if (scanf("%63s", name) != 1)
        return -1;
    strcat(path, name);
    return unlink(path); // finds: path-traversal
}

int remove_upload_checked(void)
{
    char name[64];
    char path[96] = "uploads/";
    if (scanf("%63s", name) != 1 || strchr(name, '/') != NULL)
        return -1;
    strcat(path, name);
    return unlink(path); // safe: path-traversal
}

int open_save(void)
{
    char slot[32], path[64];
    if (!fgets(slot, sizeof slot, stdin))
        return -1;
    snprintf(path, sizeof path, "saves/%s.dat", slot);
    return open(path, O_RDONLY); // finds: path-traversal
}

int open_save_by_number(void)
{
    char slot[32], path[64];
    if (!fgets(slot, sizeof slot, stdin))
        return -1;
    snprintf(path, sizeof path, "saves/%d.dat", atoi(slot));
    return open(path, O_RDONLY); // safe: path-traversal
}
