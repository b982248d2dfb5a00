#include <arpa/inet.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>

#define MAX_BODY (1u << 20)

char *new_body(int peer)
{
    uint32_t wire;
    if (recv(peer, &wire, sizeof wire, MSG_WAITALL) != sizeof wire)
        return NULL;
    uint32_t length = ntohl(wire);
    return malloc(length); // finds: uncontrolled-allocation
}

char *new_body_limited(int peer)
{
    uint32_t wire;
    if (recv(peer, &wire, sizeof wire, MSG_WAITALL) != sizeof wire)
        return NULL;
    uint32_t length = ntohl(wire);
    if (length > MAX_BODY)
        return NULL;
    return malloc(length); // safe: uncontrolled-allocation
}

double *new_samples(void)
{
    const char *text = getenv("SAMPLES");
    size_t count = text ? strtoul(text, NULL, 10) : 100;
    return calloc(count, sizeof(double)); // finds: uncontrolled-allocation
}

double *new_samples_clamped(void)
{
    const char *text = getenv("SAMPLES");
    size_t count = text ? strtoul(text, NULL, 10) : 100;
    if (count > 10000)
        count = 10000;
    return calloc(count, sizeof(double)); // safe: uncontrolled-allocation
}

char *resize(char *buffer)
{
    size_t wanted;
    if (scanf("%zu", &wanted) != 1 || wanted == 0)
        return buffer;
    char *larger = realloc(buffer, wanted); // finds: uncontrolled-allocation
    return larger ? larger : buffer;
}

char *resize_limited(char *buffer)
{
    size_t wanted;
    if (scanf("%zu", &wanted) != 1 || wanted == 0 || wanted > MAX_BODY)
        return buffer;
    char *larger = realloc(buffer, wanted); // safe: uncontrolled-allocation
    return larger ? larger : buffer;
}

void *new_field(void)
{
    uint64_t size;
    if (fread(&size, sizeof size, 1, stdin) != 1)
        return NULL;
    return malloc(size); // finds: uncontrolled-allocation
}

void *new_field_short(void)
{
    uint8_t size;
    if (fread(&size, sizeof size, 1, stdin) != 1)
        return NULL;
    return malloc(size); // safe: uncontrolled-allocation
}
