/* Sound code that resembles a flaw. */
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

int last_square(int count)
{
    int *squares = malloc(count * sizeof *squares);
    if (!squares)
        return 0;
    for (int i = 0; i < count; i++)
        squares[i] = i;
    int last = squares[count - 1]; // safe: buffer-underread, uninitialised-use
    free(squares);
    return last;
}

int count_digits(void)
{
    int number, digits = 0;
    if (scanf("%d", &number) != 1)
        return 0;
    while (number != 0) { // safe: endless-loop
        number /= 10;
        digits++;
    }
    return digits;
}

size_t items_in(size_t size, size_t count)
{
    size_t bytes = size * count;
    if (size && bytes / size != count)
        return 0;
    return bytes ? bytes / size : 0; // safe: division-by-zero
}

static pthread_mutex_t gate;

static void shut(void)
{
    pthread_mutex_lock(&gate); // safe: lock-misuse
}

void set_gate(int is_shut)
{
    if (is_shut)
        shut();
    else
        pthread_mutex_unlock(&gate);
}

int length_of(struct script *script, const int *list)
{
    if (list == NULL)
        script_error(script, "no list");
    return list[0]; // safe: null-dereference
}

unsigned cycles(void)
{
    unsigned low;
    __asm__ volatile("rdtsc" : "=a"(low));
    return low; // safe: uninitialised-use
}

enum side { LEFT, RIGHT };

int sign_of(enum side side)
{
    int sign;
    switch (side) {
    case LEFT:
        sign = -1;
        break;
    case RIGHT:
        sign = 1;
        break;
    }
    return sign; // safe: uninitialised-use
}

struct shared {
    int refs;
    int value;
};

static void let_go(struct shared *shared)
{
    if (--shared->refs == 0)
        free(shared);
}

int value_after_letting_go(struct shared *shared)
{
    let_go(shared);
    return shared->value; // safe: use-after-free
}

void close_above(int lowest, long highest)
{
    for (long descriptor = lowest; descriptor < highest; descriptor++)
        close((int)descriptor); // safe: use-after-close
}
