/* A queue of bytes between two threads. */
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define RING_SIZE 64U
#define RING_MASK (RING_SIZE - 1U)

static uint8_t s_bytes[RING_SIZE];
static uint32_t s_head;
static uint32_t s_tail;
static bool s_closed;
static pthread_mutex_t s_lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t s_filled = PTHREAD_COND_INITIALIZER;

/* The counters run freely, so their difference is right even after they wrap. */
static uint32_t Ring_Used(void)
{
    return s_head - s_tail; // safe: integer-underflow
}

bool Ring_Put(uint8_t byte)
{
    bool stored = false;

    pthread_mutex_lock(&s_lock); // safe: lock-misuse
    if (Ring_Used() < RING_SIZE)
    {
        s_bytes[s_head++ & RING_MASK] = byte; // safe: buffer-overflow
        stored = true;
        pthread_cond_signal(&s_filled);
    }
    pthread_mutex_unlock(&s_lock);
    return stored;
}

bool Ring_Take(uint8_t *byte)
{
    pthread_mutex_lock(&s_lock); // finds: lock-misuse
    while (Ring_Used() == 0U) // safe: endless-loop
    {
        if (s_closed)
        {
            return false;
        }
        pthread_cond_wait(&s_filled, &s_lock);
    }
    *byte = s_bytes[s_tail % RING_SIZE]; // safe: buffer-overread
    s_tail++;
    pthread_mutex_unlock(&s_lock);
    return true;
}

size_t Ring_Peek(uint8_t *out, size_t room)
{
    pthread_mutex_lock(&s_lock);
    size_t count = Ring_Used() < room ? Ring_Used() : room;
    size_t start = s_tail & RING_MASK;
    size_t first = RING_SIZE - start;
    if (first > count)
    {
        first = count;
    }
    memcpy(out, &s_bytes[start], first); // safe: buffer-overread
    memcpy(out + first, s_bytes, count - first);
    pthread_mutex_unlock(&s_lock);
    return count;
}

void Ring_Close(void)
{
    pthread_mutex_lock(&s_lock);
    s_closed = true;
    pthread_cond_broadcast(&s_filled);
    pthread_mutex_unlock(&s_lock);
}

void Ring_Wipe(void)
{
    pthread_mutex_lock(&s_lock);
    for (uint32_t i = RING_SIZE; i > 0U; i--)
    {
        s_bytes[i] = 0U; // finds: buffer-overflow
    }
    s_head = s_tail = 0U;
    pthread_mutex_unlock(&s_lock);
}
