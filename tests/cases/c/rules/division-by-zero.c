#include <stdio.h>
#include <stdlib.h>

int share(void)
{
    int people;
    if (scanf("%d", &people) != 1)
        return 0;
    return 360 / people; // finds: division-by-zero
}

int share_checked(void)
{
    int people;
    if (scanf("%d", &people) != 1 || people == 0)
        return 0;
    return 360 / people; // safe: division-by-zero
}

unsigned worker_for(unsigned job)
{
    const char *text = getenv("WORKERS");
    int workers = text ? atoi(text) : 4;
    if (workers < 0)
        workers = 4;
    return job % (unsigned)workers; // finds: division-by-zero
}

unsigned worker_for_checked(unsigned job)
{
    const char *text = getenv("WORKERS");
    int workers = text ? atoi(text) : 4;
    if (workers <= 0)
        workers = 4;
    return job % (unsigned)workers; // safe: division-by-zero
}

int mean_of_none(void)
{
    int sum = 0, count = 0;
    return sum / count; // finds: division-by-zero
}

int mean_of_none_checked(void)
{
    int sum = 0, count = 0;
    return count == 0 ? 0 : sum / count; // safe: division-by-zero
}

static int per_page(int items, int pages)
{
    return items / pages; // finds: division-by-zero
}

static int per_page_or_all(int items, int pages)
{
    return pages ? items / pages : items; // safe: division-by-zero
}

void print_layout(void)
{
    printf("%d\n", per_page(90, 0));
}

void print_layout_checked(void)
{
    printf("%d\n", per_page_or_all(90, 0));
}

int rate(int bytes, int seconds)
{
    if (seconds == 0) {
        fputs("no time has passed\n", stderr);
    }
    return bytes / seconds; // finds: division-by-zero
}

int rate_checked(int bytes, int seconds)
{
    if (seconds == 0) {
        fputs("no time has passed\n", stderr);
        return 0;
    }
    return bytes / seconds; // safe: division-by-zero
}

int ratio(int part, int whole)
{
    return part / whole; // safe: division-by-zero
}
