#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int print_header(void)
{
    int status = -1;
    char *header = malloc(64); // finds: memory-leak
    if (!header)
        goto out;
    FILE *file = fopen("data.bin", "rb");
    if (!file)
        goto out;
    if (fread(header, 1, 64, file) != 64)
        goto close_file;
    fwrite(header, 1, 64, stdout);
    status = 0;
close_file:
    fclose(file);
    free(header);
out:
    return status;
}

int print_header_unwinding(void)
{
    int status = -1;
    char *header = malloc(64); // safe: memory-leak
    if (!header)
        goto out;
    FILE *file = fopen("data.bin", "rb");
    if (!file)
        goto free_header;
    if (fread(header, 1, 64, file) != 64)
        goto close_file;
    fwrite(header, 1, 64, stdout);
    status = 0;
close_file:
    fclose(file);
free_header:
    free(header);
out:
    return status;
}

int two_buffers(void)
{
    int status = -1;
    char *first, *second;
    first = malloc(16);
    if (!first)
        goto done;
    second = malloc(16);
    if (!second)
        goto done;
    status = 0;
done:
    free(second); // finds: uninitialised-use
    free(first);
    return status;
}

int two_buffers_initialised(void)
{
    int status = -1;
    char *first, *second = NULL;
    first = malloc(16);
    if (!first)
        goto done;
    second = malloc(16);
    if (!second)
        goto done;
    status = 0;
done:
    free(second); // safe: uninitialised-use
    free(first);
    return status;
}

void prompt_again(void)
{
    char *answer;
again:
    answer = malloc(16); // finds: memory-leak
    if (!answer)
        return;
    if (fgets(answer, 16, stdin) != NULL && answer[0] == '\n') {
        goto again;
    }
    free(answer);
}

void prompt_again_tidily(void)
{
    char *answer;
again:
    answer = malloc(16); // safe: memory-leak
    if (!answer)
        return;
    if (fgets(answer, 16, stdin) != NULL && answer[0] == '\n') {
        free(answer);
        goto again;
    }
    free(answer);
}

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static int owner;

int claim(int id)
{
    int status = -1;
    pthread_mutex_lock(&lock); // finds: lock-misuse
    if (owner != 0)
        goto out;
    owner = id;
    status = 0;
    pthread_mutex_unlock(&lock);
out:
    return status;
}

int claim_unwinding(int id)
{
    int status = -1;
    pthread_mutex_lock(&lock); // safe: lock-misuse
    if (owner != 0)
        goto unlock;
    owner = id;
    status = 0;
unlock:
    pthread_mutex_unlock(&lock);
    return status;
}
