/* Prints the chunks of a sound file that arrives on standard input. */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#define MAX_CHANNELS 8

typedef struct {
    uint16_t channels;
    uint16_t frame_size;
    uint32_t rate;
    uint8_t gains[MAX_CHANNELS];
    char title[48];
} Sound;

static uint16_t le16(const uint8_t *p)
{
    return (uint16_t)(p[0] | p[1] << 8);
}

static uint32_t le32(const uint8_t *p)
{
    return (uint32_t)le16(p) | (uint32_t)le16(p + 2) << 16;
}

static int read_format(FILE *in, uint32_t size, Sound *sound)
{
    uint8_t raw[8 + MAX_CHANNELS] = {0};

    if (size < 8 || size > sizeof raw)
        return -1;
    if (fread(raw, 1, size, in) != size) // safe: stack-overflow
        return -1;
    sound->channels = le16(raw);
    sound->frame_size = le16(raw + 2);
    sound->rate = le32(raw + 4);
    if (sound->channels == 0 || sound->channels > MAX_CHANNELS)
        return -1;
    for (unsigned c = 0; c < sound->channels; c++)
        sound->gains[c] = raw[8 + c]; // safe: stack-overflow, buffer-overread
    return 0;
}

static int read_title(FILE *in, uint32_t size, Sound *sound)
{
    char text[48] = "";

    if (size > 255)
        return -1;
    if (fread(text, 1, size, in) != size) // finds: stack-overflow
        return -1;
    memcpy(sound->title, text, sizeof sound->title - 1);
    sound->title[sizeof sound->title - 1] = '\0';
    return 0;
}

static int skip(FILE *in, uint32_t size)
{
    char waste[512];

    while (size > 0) {
        size_t step = size < sizeof waste ? size : sizeof waste;
        if (fread(waste, 1, step, in) != step) // safe: stack-overflow
            return -1;
        size -= step; // safe: integer-underflow
    }
    return 0;
}

static void describe(const Sound *sound, uint32_t size)
{
    uint32_t frames = size / sound->frame_size; // misses: division-by-zero

    printf("%s: %u frames", sound->title, frames);
    if (sound->rate != 0)
        printf(", %u s", frames / sound->rate); // safe: division-by-zero
    putchar('\n');
}

int main(void)
{
    Sound sound = {.channels = 1, .frame_size = 2, .rate = 8000};
    uint8_t header[8];

    while (fread(header, sizeof header, 1, stdin) == 1) {
        uint32_t size = le32(header + 4);
        int status;

        if (memcmp(header, "fmt ", 4) == 0) {
            status = read_format(stdin, size, &sound);
        } else if (memcmp(header, "name", 4) == 0) {
            status = read_title(stdin, size, &sound);
        } else {
            if (memcmp(header, "data", 4) == 0)
                describe(&sound, size);
            status = skip(stdin, size);
        }
        if (status != 0) {
            fprintf(stderr, "bad %.4s chunk\n", (const char *)header); // safe: missing-terminator
            return 1;
        }
    }
    return 0;
}
