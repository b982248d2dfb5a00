#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int echo_line(void)
{
    char *line = malloc(256); // finds: memory-leak
    if (!line)
        return -1;
    if (!fgets(line, 256, stdin)) {
        return -1;
    }
    fputs(line, stdout);
    free(line);
    return 0;
}

int echo_line_tidily(void)
{
    char *line = malloc(256); // safe: memory-leak
    if (!line)
        return -1;
    if (!fgets(line, 256, stdin)) {
        free(line);
        return -1;
    }
    fputs(line, stdout);
    free(line);
    return 0;
}

char *rename_draft(void)
{
    char *title = strdup("draft"); // finds: memory-leak
    title = strdup("final");
    return title;
}

char *rename_draft_tidily(void)
{
    char *title = strdup("draft"); // safe: memory-leak
    free(title);
    title = strdup("final");
    return title;
}

struct image {
    unsigned char *pixels;
};

struct image *new_image(void)
{
    struct image *image = malloc(sizeof *image); // finds: memory-leak
    if (!image)
        return NULL;
    image->pixels = calloc(64, 64);
    if (!image->pixels) {
        return NULL;
    }
    return image;
}

struct image *new_image_tidily(void)
{
    struct image *image = malloc(sizeof *image); // safe: memory-leak
    if (!image)
        return NULL;
    image->pixels = calloc(64, 64);
    if (!image->pixels) {
        free(image);
        return NULL;
    }
    return image;
}

void draw_nothing(void)
{
    struct image *image = malloc(sizeof *image);
    if (!image)
        return;
    image->pixels = calloc(8, 8); // finds: memory-leak
    free(image);
}

void draw_nothing_tidily(void)
{
    struct image *image = malloc(sizeof *image);
    if (!image)
        return;
    image->pixels = calloc(8, 8); // safe: memory-leak
    free(image->pixels);
    free(image);
}

void print_labels(void)
{
    for (int i = 0; i < 5; i++) {
        char *label = malloc(24); // finds: memory-leak
        if (!label)
            return;
        snprintf(label, 24, "item %d", i);
        puts(label);
    }
}

void print_labels_tidily(void)
{
    for (int i = 0; i < 5; i++) {
        char *label = malloc(24); // safe: memory-leak
        if (!label)
            return;
        snprintf(label, 24, "item %d", i);
        puts(label);
        free(label);
    }
}

char *current_title;

void remember_title(void)
{
    free(current_title);
    current_title = strdup("untitled"); // safe: memory-leak
}
