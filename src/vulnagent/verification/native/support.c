/* Linked into every driver. The project calls `vx_NAME` in place of NAME: it reaches no host and runs no command. */
#include <fcntl.h>
#include <sanitizer/common_interface_defs.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static int fails(void)
{
    static int count;
    return getenv("VX_FAILING") && ++count == atoi(getenv("VX_FAILING"));
}
void *vx_malloc(size_t size) { return fails() ? NULL : malloc(size); }
void *vx_calloc(size_t count, size_t size) { return fails() ? NULL : calloc(count, size); }
void *vx_realloc(void *old, size_t size) { return fails() ? NULL : realloc(old, size); }

/* Every peer sends what is on standard input, and there is one connection. */
ssize_t vx_recv(int peer, void *to, size_t size) { return read(0, to, size); }
ssize_t vx_recvfrom(int peer, void *to, size_t size) { return read(0, to, size); }
ssize_t vx_send(int peer, void *from, size_t size) { return size; }
int vx_bind(void) { return 0; }
int vx_listen(void) { return 0; }
int vx_connect(int peer) { return dup2(0, peer) < 0 ? -1 : 0; }
int vx_accept(void)
{
    static int count;
    if (count++)
        exit(0);
    return dup(0);
}

/* Tells the observer of a text that holds the marker, and of the line that passed it. */
static int notice(const char *kind, const char *text, char *caller)
{
    char place[1024], name[1024];
    if (!text || !strstr(text, "vxmark"))
        return 0;
    __sanitizer_symbolize_pc(caller, "%s|%l", place, sizeof place);
    snprintf(name, sizeof name, "%s.notices", getenv("VX_LOG"));
    FILE *log = fopen(name, "a");
    fprintf(log, "%s%c%s%c%s%c", kind, 0, place, 0, text, 0);
    fclose(log);
    return 1;
}
#define NOTICE(kind, text) notice(kind, text, __builtin_return_address(0))

int vx_system(const char *command) { return NOTICE("command", command), 0; }
FILE *vx_popen(const char *command, const char *mode) { return NOTICE("command", command), fopen("/dev/null", mode); }
/* Only the word after `-c` is a shell's command. */
static int execute(char **words, char *caller)
{
    for (; words[0] && words[1]; words++)
        if (!strcmp(words[0], "-c"))
            notice("command", words[1], caller);
    _exit(0);
}
int vx_execv(const char *program, char **words) { return execute(words, __builtin_return_address(0)); }
int vx_execl(const char *program, ...)
{
    char *words[16] = {0};
    va_list rest;
    va_start(rest, program);
    for (int at = 0; at < 15 && (words[at] = va_arg(rest, char *)); at++)
        continue;
    return execute(words, __builtin_return_address(0));
}
#define LIKE(other) __attribute__((alias(#other)))
int vx_execvp(const char *, char **) LIKE(vx_execv), vx_execve(const char *, char **) LIKE(vx_execv);
int vx_execlp(const char *, ...) LIKE(vx_execl), vx_execle(const char *, ...) LIKE(vx_execl);
int vx_remove(const char *path) { return NOTICE("path", path), 0; }
int vx_unlink(const char *) LIKE(vx_remove);
int vx_pclose(FILE *stream) { return fclose(stream); }

/* A file to read that is missing holds what is on standard input. */
FILE *vx_fopen(const char *path, const char *mode)
{
    FILE *file = fopen(NOTICE("path", path) ? "/dev/null" : path, mode);
    return file || *mode != 'r' || getenv("VX_FAILING") ? file : fopen(getenv("VX_INPUT"), "r");
}
int vx_open(const char *path, int flags, int mode)
{
    int file = open(NOTICE("path", path) ? "/dev/null" : path, flags, mode);
    return file >= 0 || flags & O_ACCMODE || getenv("VX_FAILING") ? file : open(getenv("VX_INPUT"), O_RDONLY);
}

/* While inputs are being searched for: which blocks of code ran. */
void __sanitizer_cov_trace_pc(void)
{
    static char *blocks;
    if (!blocks)
        blocks = mmap(NULL, 1 << 16, PROT_WRITE, MAP_SHARED, open(getenv("VX_BLOCKS"), O_RDWR), 0);
    blocks[(uint16_t)((char *)__builtin_return_address(0) - (char *)fails)] = 1;
}

/* The arguments that a driver makes up. An overrun of `vx_ample` memory would be the driver's fault. */
void *vx_kept[64];
static void *kept(void *memory)
{
    static int count;
    return vx_kept[count++ % 64] = memory;
}
static void *filled(char *memory, size_t size)
{
    int input = open(getenv("VX_INPUT"), O_RDONLY);
    size_t got = 0;
    for (ssize_t more; got < size && (more = read(input, memory + got, size - got)) > 0;)
        got += more;
    close(input);
    return kept(memory);
}
void *vx_ample_record(void) { return kept(calloc(1, 1 << 20)); }
void *vx_ample_data(void) { return filled(calloc(1, 1 << 20), 1 << 19); }
void *vx_ample_text(const char *text) { return strncpy(vx_ample_record(), text, 1 << 19); }
long long vx_count(const char *number) { return atoll(number) < 0 ? 0 : atoll(number) > 1 << 16 ? 1 << 16 : atoll(number); }
void *vx_exactly(long long count, size_t size) { return filled(calloc(count, size), count * size); }
