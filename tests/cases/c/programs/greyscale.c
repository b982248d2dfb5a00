/* Turns a greyscale picture upside down, and prints its histogram. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_SIDE 4096
#define BANDS 16

struct picture {
    int width, height;
    unsigned char *pixels;
};

static int load(FILE *in, struct picture *pic)
{
    size_t size;

    if (fscanf(in, "P5 %d %d 255", &pic->width, &pic->height) != 2 || fgetc(in) == EOF)
        return -1;
    if (pic->width < 1 || pic->width > MAX_SIDE || pic->height < 1 || pic->height > MAX_SIDE)
        return -1;
    size = (size_t)(pic->width * pic->height); // safe: integer-overflow
    pic->pixels = malloc(size); // safe: uncontrolled-allocation
    if (pic->pixels == NULL)
        return -1;
    if (fread(pic->pixels, 1, size, in) != size) { // safe: heap-overflow
        free(pic->pixels);
        return -1;
    }
    return 0;
}

static void flip(struct picture *pic)
{
    unsigned char spare[MAX_SIDE];
    int y;

    for (y = 0; y < pic->height / 2; y++) {
        unsigned char *upper = pic->pixels + y * pic->width;
        unsigned char *lower = pic->pixels + (pic->height - 1 - y) * pic->width;
        memcpy(spare, upper, pic->width); // safe: stack-overflow, sign-conversion
        memcpy(upper, lower, pic->width);
        memcpy(lower, spare, pic->width);
    }
}

static void print_histogram(const struct picture *pic)
{
    long bands[BANDS] = {0};
    int total = pic->width * pic->height;
    int i;

    for (i = 0; i < total; i++)
        bands[pic->pixels[i] >> 4]++; // safe: stack-overflow, buffer-overread
    for (i = 0; i < BANDS; i++)
        fprintf(stderr, "%3d: %ld%%\n", i * 16, bands[i] * 100 / total); // safe: division-by-zero
}

int main(int argc, char **argv)
{
    struct picture pic;
    int status = EXIT_FAILURE;

    pic.pixels = NULL;
    if (load(stdin, &pic) != 0) {
        fputs("not a picture\n", stderr);
        goto done;
    }
    if (argc > 1 && strcmp(argv[1], "-v") == 0)
        print_histogram(&pic);
    flip(&pic);
    printf("P5 %d %d 255\n", pic.width, pic.height);
    if (fwrite(pic.pixels, pic.width, pic.height, stdout) == (size_t)pic.height)
        status = EXIT_SUCCESS;
done:
    free(pic.pixels); // finds: double-free
    return status;
}
