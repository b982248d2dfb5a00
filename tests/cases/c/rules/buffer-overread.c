#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const int month_days[12] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

void print_months(void)
{
    for (int month = 0; month <= 12; month++)
        printf("%d\n", month_days[month]); // finds: buffer-overread
}

void print_months_in_range(void)
{
    for (int month = 0; month < 12; month++)
        printf("%d\n", month_days[month]); // safe: buffer-overread
}

void print_tag(void)
{
    char tag[] = "v1";
    char field[32] = {0};
    memcpy(field, tag, sizeof field - 1); // finds: buffer-overread
    puts(field);
}

void print_tag_by_source(void)
{
    char tag[] = "v1";
    char field[32] = {0};
    memcpy(field, tag, sizeof tag); // safe: buffer-overread
    puts(field);
}

void echo_ping(void)
{
    unsigned char packet[64] = {0};
    if (fread(packet, 1, sizeof packet, stdin) == 0)
        return;
    size_t claimed = packet[0];
    fwrite(packet + 1, 1, claimed, stdout); // finds: buffer-overread
}

void echo_ping_checked(void)
{
    unsigned char packet[64] = {0};
    if (fread(packet, 1, sizeof packet, stdin) == 0)
        return;
    size_t claimed = packet[0];
    if (claimed > sizeof packet - 1)
        return;
    fwrite(packet + 1, 1, claimed, stdout); // safe: buffer-overread
}

int days_in_chosen_month(void)
{
    int month;
    if (scanf("%d", &month) != 1 || month < 1 || month > 12)
        return 0;
    return month_days[month]; // finds: buffer-overread
}

int days_in_chosen_month_checked(void)
{
    int month;
    if (scanf("%d", &month) != 1 || month < 1 || month > 12)
        return 0;
    return month_days[month - 1]; // safe: buffer-overread
}

int last_sample(void)
{
    int count = 16;
    int *samples = calloc(count, sizeof *samples);
    if (!samples)
        return 0;
    int last = samples[count]; // finds: buffer-overread
    free(samples);
    return last;
}

int last_sample_in_range(void)
{
    int count = 16;
    int *samples = calloc(count, sizeof *samples);
    if (!samples)
        return 0;
    int last = samples[count - 1]; // safe: buffer-overread
    free(samples);
    return last;
}
