/* What the system's headers declare, on x86-64 Linux. A tree's own declarations win. */

#define NULL ((void *)0)
#ifndef __cplusplus
#define true 1
#define false 0
#define complex _Complex
#endif
#define assert(x) ((x) ? (void)0 : abort())
#define offsetof(type, member) ((size_t)&((type *)0)->member)
#define __builtin_offsetof(type, member) offsetof(type, member)
#define va_arg(list, type) __builtin_va_next(list, sizeof(type))
#define __builtin_va_arg(list, type) va_arg(list, type)
#define INT64_C(x) x##L
#define UINT64_C(x) x##UL
#define INT32_C(x) x
#define UINT32_C(x) x##U
#define FD_ZERO(set) ((void)memset(set, 0, sizeof(fd_set)))
#define SIG_DFL ((void *)0)
#define SIG_IGN ((void *)1)
#define SIG_ERR ((void *)-1)
#define MAP_FAILED ((void *)-1)
#define PTHREAD_MUTEX_INITIALIZER {0}
#define PTHREAD_RWLOCK_INITIALIZER {0}
#define PTHREAD_COND_INITIALIZER {0}

/* Limits */
#define CHAR_BIT 8
#define CHAR_MIN (-128)
#define CHAR_MAX 127
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-2147483647-1)
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#define LONG_MIN (-9223372036854775807L-1)
#define LONG_MAX 9223372036854775807L
#define ULONG_MAX 18446744073709551615UL
#define LLONG_MIN (-9223372036854775807LL-1)
#define LLONG_MAX 9223372036854775807LL
#define ULLONG_MAX 18446744073709551615ULL
#define INT8_MIN (-128)
#define INT8_MAX 127
#define UINT8_MAX 255
#define INT16_MIN (-32768)
#define INT16_MAX 32767
#define UINT16_MAX 65535
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#define INT64_MIN LONG_MIN
#define INT64_MAX LONG_MAX
#define UINT64_MAX ULONG_MAX
#define INTMAX_MIN LONG_MIN
#define INTMAX_MAX LONG_MAX
#define UINTMAX_MAX ULONG_MAX
#define INTPTR_MAX LONG_MAX
#define UINTPTR_MAX ULONG_MAX
#define PTRDIFF_MIN LONG_MIN
#define PTRDIFF_MAX LONG_MAX
#define SIZE_MAX ULONG_MAX
#define SSIZE_MAX LONG_MAX
#define WCHAR_MAX INT_MAX
#define FLT_MAX 3.40282347e38F
#define FLT_MIN 1.17549435e-38F
#define FLT_EPSILON 1.19209290e-7F
#define DBL_MAX 1.7976931348623157e308
#define DBL_MIN 2.2250738585072014e-308
#define DBL_EPSILON 2.2204460492503131e-16
#define M_PI 3.14159265358979323846
#define RAND_MAX 2147483647
#define BUFSIZ 8192
#define PATH_MAX 4096
#define MAXPATHLEN 4096
#define FILENAME_MAX 4096
#define NAME_MAX 255
#define HOST_NAME_MAX 64
#define LINE_MAX 2048
#define PIPE_BUF 4096
#define L_tmpnam 20
#define MB_LEN_MAX 16
#define FD_SETSIZE 1024
#define INET_ADDRSTRLEN 16
#define INET6_ADDRSTRLEN 46
#define NI_MAXHOST 1025
#define NI_MAXSERV 32
#define IFNAMSIZ 16

/* Formats */
#define PRId32 "d"
#define PRIu32 "u"
#define PRIx32 "x"
#define PRId64 "ld"
#define PRIu64 "lu"
#define PRIx64 "lx"
#define SCNd32 "d"
#define SCNu32 "u"
#define SCNd64 "ld"
#define SCNu64 "lu"
#define PRIdMAX "ld"
#define PRIuMAX "lu"
#define PRIuPTR "lu"
#define PRIxPTR "lx"

/* Files */
#define EOF (-1)
#define WEOF 0xffffffffU
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define SEEK_SET 0
#define SEEK_CUR 1
#define SEEK_END 2
#define STDIN_FILENO 0
#define STDOUT_FILENO 1
#define STDERR_FILENO 2
#define F_OK 0
#define X_OK 1
#define W_OK 2
#define R_OK 4
#define O_RDONLY 0
#define O_WRONLY 01
#define O_RDWR 02
#define O_CREAT 0100
#define O_EXCL 0200
#define O_NOCTTY 0400
#define O_TRUNC 01000
#define O_APPEND 02000
#define O_NONBLOCK 04000
#define O_DIRECTORY 0200000
#define O_NOFOLLOW 0400000
#define O_CLOEXEC 02000000
#define AT_FDCWD (-100)
#define S_IRWXU 0700
#define S_IRUSR 0400
#define S_IWUSR 0200
#define S_IXUSR 0100
#define S_IREAD 0400
#define S_IWRITE 0200
#define S_IRWXG 070
#define S_IRGRP 040
#define S_IWGRP 020
#define S_IXGRP 010
#define S_IRWXO 07
#define S_IROTH 04
#define S_IWOTH 02
#define S_IXOTH 01
#define PROT_NONE 0
#define PROT_READ 1
#define PROT_WRITE 2
#define PROT_EXEC 4
#define MAP_SHARED 1
#define MAP_PRIVATE 2
#define MAP_ANONYMOUS 0x20

/* Sockets and signals */
#define AF_UNSPEC 0
#define AF_UNIX 1
#define AF_INET 2
#define AF_INET6 10
#define PF_INET 2
#define PF_INET6 10
#define SOCK_STREAM 1
#define SOCK_DGRAM 2
#define SOL_SOCKET 1
#define IPPROTO_TCP 6
#define IPPROTO_UDP 17
#define INADDR_ANY 0U
#define MSG_PEEK 2
#define MSG_WAITALL 0x100
#define SIGHUP 1
#define SIGINT 2
#define SIGABRT 6
#define SIGKILL 9
#define SIGSEGV 11
#define SIGPIPE 13
#define SIGALRM 14
#define SIGTERM 15
#define SIGCHLD 17

/* Errors */
#define EPERM 1
#define ENOENT 2
#define ESRCH 3
#define EINTR 4
#define EIO 5
#define ENXIO 6
#define E2BIG 7
#define EBADF 9
#define ECHILD 10
#define EAGAIN 11
#define EWOULDBLOCK 11
#define ENOMEM 12
#define EACCES 13
#define EFAULT 14
#define EBUSY 16
#define EEXIST 17
#define ENODEV 19
#define ENOTDIR 20
#define EISDIR 21
#define EINVAL 22
#define EMFILE 24
#define ENOTTY 25
#define EFBIG 27
#define ENOSPC 28
#define EROFS 30
#define EPIPE 32
#define EDOM 33
#define ERANGE 34
#define EDEADLK 35
#define ENAMETOOLONG 36
#define ENOSYS 38
#define ELOOP 40
#define ENODATA 61
#define EPROTO 71
#define EBADMSG 74
#define EOVERFLOW 75
#define EILSEQ 84
#define EMSGSIZE 90
#define ENOTSUP 95
#define EOPNOTSUPP 95
#define EAFNOSUPPORT 97
#define EADDRINUSE 98
#define ECONNRESET 104
#define ENOBUFS 105
#define ENOTCONN 107
#define ETIMEDOUT 110
#define ECONNREFUSED 111
#define EALREADY 114
#define EINPROGRESS 115
#define ECANCELED 125

typedef signed char int8_t, int_least8_t, int_fast8_t, s8, __s8;
typedef short int16_t, int_least16_t, s16, __s16;
typedef int int32_t, int_least32_t, s32, __s32, pid_t, sig_atomic_t, errno_t, key_t, clockid_t;
typedef long int64_t, int_least64_t, int_fast16_t, int_fast32_t, int_fast64_t, s64, __s64, intmax_t, intptr_t;
typedef long ssize_t, ptrdiff_t, off_t, off64_t, loff_t, time_t, clock_t, suseconds_t;
typedef unsigned char uint8_t, uint_least8_t, uint_fast8_t, u_int8_t, u_char, u8, __u8, char8_t;
typedef unsigned short uint16_t, uint_least16_t, u_int16_t, u_short, ushort, u16, __u16, __le16, __be16;
typedef unsigned short sa_family_t, in_port_t;
typedef unsigned int uint32_t, uint_least32_t, u_int32_t, u_int, uint, u32, __u32, __le32, __be32;
typedef unsigned int uid_t, gid_t, mode_t, socklen_t, in_addr_t, wint_t, useconds_t, gfp_t;
typedef unsigned long uint64_t, uint_least64_t, uint_fast16_t, uint_fast32_t, uint_fast64_t, u_int64_t, u_long, ulong;
typedef unsigned long u64, __u64, __le64, __be64, uintmax_t, uintptr_t, size_t, rsize_t, dev_t, ino_t, nfds_t, pthread_t;
typedef void *va_list, *__builtin_va_list, *nullptr_t;
typedef struct FILE FILE;
typedef struct DIR DIR;
typedef struct { long state[5]; } pthread_mutex_t;
typedef struct { long state[7]; } pthread_rwlock_t;
typedef struct { long state[6]; } pthread_cond_t;
typedef struct { long fds_bits[16]; } fd_set;
typedef long jmp_buf[25], sigjmp_buf[25];

struct timeval { time_t tv_sec; suseconds_t tv_usec; };
struct timespec { time_t tv_sec; long tv_nsec; };
struct tm {
    int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday, tm_yday, tm_isdst;
    long tm_gmtoff;
    const char *tm_zone;
};
struct stat {
    dev_t st_dev; ino_t st_ino; unsigned long st_nlink; mode_t st_mode; uid_t st_uid; gid_t st_gid; dev_t st_rdev;
    off_t st_size; long st_blksize, st_blocks;
    time_t st_atime, st_atimensec, st_mtime, st_mtimensec, st_ctime, st_ctimensec, reserved[3];
};
struct dirent { ino_t d_ino; off_t d_off; unsigned short d_reclen; unsigned char d_type; char d_name[256]; };
struct passwd { char *pw_name, *pw_passwd; uid_t pw_uid; gid_t pw_gid; char *pw_gecos, *pw_dir, *pw_shell; };
struct iovec { void *iov_base; size_t iov_len; };
struct pollfd { int fd; short events, revents; };
struct in_addr { in_addr_t s_addr; };
struct in6_addr { union { uint8_t s6_addr[16]; uint16_t s6_addr16[8]; uint32_t s6_addr32[4]; }; };
struct sockaddr { sa_family_t sa_family; char sa_data[14]; };
struct sockaddr_in { sa_family_t sin_family; in_port_t sin_port; struct in_addr sin_addr; unsigned char sin_zero[8]; };
struct sockaddr_in6 {
    sa_family_t sin6_family; in_port_t sin6_port; uint32_t sin6_flowinfo; struct in6_addr sin6_addr;
    uint32_t sin6_scope_id;
};
struct sockaddr_un { sa_family_t sun_family; char sun_path[108]; };
struct sockaddr_storage { sa_family_t ss_family; char padding[118]; long alignment; };
struct hostent { char *h_name, **h_aliases; int h_addrtype, h_length; char **h_addr_list; };
struct addrinfo {
    int ai_flags, ai_family, ai_socktype, ai_protocol; socklen_t ai_addrlen;
    struct sockaddr *ai_addr; char *ai_canonname; struct addrinfo *ai_next;
};

extern FILE *stdin, *stdout, *stderr;
extern int errno, optind, opterr, optopt;
#define likely(x) (x)
#define unlikely(x) (x)
extern char *optarg, **environ;

/* Ending */
_Noreturn void abort(void);
_Noreturn void exit(int), _exit(int), _Exit(int), quick_exit(int);
_Noreturn void pthread_exit(void *);
_Noreturn void longjmp(void *, int), siglongjmp(void *, int);
_Noreturn void err(int, char *, ...), errx(int, char *, ...);

/* Memory */
void *malloc(size_t), *alloca(size_t), *_alloca(size_t), *valloc(size_t);
void *calloc(size_t, size_t), *aligned_alloc(size_t, size_t), *memalign(size_t, size_t);
void *realloc(void *, size_t);
void *reallocarray(void *, size_t, size_t);
void free(void *);
int posix_memalign(void *, size_t, size_t);
void *mmap(void *, size_t, int, int, int, off_t);
int munmap(void *, size_t), mlock(void *, size_t), munlock(void *, size_t);
void *memcpy(void *, void *, size_t), *memmove(void *, void *, size_t), *mempcpy(void *, void *, size_t);
void *memset(void *, int, size_t), *memchr(void *, int, size_t), *memrchr(void *, int, size_t);
void *memccpy(void *, void *, int, size_t);
void *memmem(void *, size_t, void *, size_t);
int memcmp(void *, void *, size_t), bcmp(void *, void *, size_t);
void bzero(void *, size_t), explicit_bzero(void *, size_t);
void bcopy(void *, void *, size_t);
void qsort(void *, size_t, size_t, void *);
void *bsearch(void *, void *, size_t, size_t, void *);

/* Strings */
size_t strlen(char *);
size_t strnlen(char *, size_t);
char *strcpy(char *, char *), *strcat(char *, char *), *stpcpy(char *, char *), *strstr(char *, char *);
char *strcasestr(char *, char *), *strpbrk(char *, char *), *strtok(char *, char *);
char *strncpy(char *, char *, size_t), *strncat(char *, char *, size_t), *stpncpy(char *, char *, size_t);
size_t strlcpy(char *, char *, size_t), strlcat(char *, char *, size_t), strxfrm(char *, char *, size_t);
int strcmp(char *, char *), strcasecmp(char *, char *), strcoll(char *, char *);
int strncmp(char *, char *, size_t), strncasecmp(char *, char *, size_t);
char *strchr(char *, int), *strrchr(char *, int), *strchrnul(char *, int);
size_t strspn(char *, char *), strcspn(char *, char *);
char *strdup(char *), *basename(char *), *dirname(char *);
char *strndup(char *, size_t);
char *strtok_r(char *, char *, char **);
char *strsep(char **, char *);
char *strerror(int);
int atoi(char *);
long atol(char *);
long long atoll(char *);
double atof(char *);
long strtol(char *, char **, int), strtoimax(char *, char **, int);
long long strtoll(char *, char **, int);
size_t strtoul(char *, char **, int), strtoumax(char *, char **, int);
unsigned long long strtoull(char *, char **, int);
double strtod(char *, char **);
float strtof(char *, char **);
int isalnum(int), isalpha(int), isascii(int), isblank(int), iscntrl(int), isdigit(int), isgraph(int), islower(int);
int isprint(int), ispunct(int), isspace(int), isupper(int), isxdigit(int), tolower(int), toupper(int);

/* Wide strings */
size_t wcslen(wchar_t *);
size_t wcsnlen(wchar_t *, size_t);
wchar_t *wcscpy(wchar_t *, wchar_t *), *wcscat(wchar_t *, wchar_t *), *wcsstr(wchar_t *, wchar_t *);
wchar_t *wcspbrk(wchar_t *, wchar_t *);
wchar_t *wcsncpy(wchar_t *, wchar_t *, size_t), *wcsncat(wchar_t *, wchar_t *, size_t);
wchar_t *wmemcpy(wchar_t *, wchar_t *, size_t), *wmemmove(wchar_t *, wchar_t *, size_t);
wchar_t *wmemset(wchar_t *, wchar_t, size_t), *wmemchr(wchar_t *, wchar_t, size_t);
int wcscmp(wchar_t *, wchar_t *), wcscasecmp(wchar_t *, wchar_t *);
int wcsncmp(wchar_t *, wchar_t *, size_t), wmemcmp(wchar_t *, wchar_t *, size_t);
wchar_t *wcschr(wchar_t *, wchar_t), *wcsrchr(wchar_t *, wchar_t);
size_t wcsspn(wchar_t *, wchar_t *), wcscspn(wchar_t *, wchar_t *);
wchar_t *wcsdup(wchar_t *);
wchar_t *wcstok(wchar_t *, wchar_t *, wchar_t **);
long wcstol(wchar_t *, wchar_t **, int);
size_t wcstoul(wchar_t *, wchar_t **, int);
size_t mbstowcs(wchar_t *, char *, size_t);
size_t wcstombs(char *, wchar_t *, size_t);
int wctomb(char *, wchar_t);
int mbtowc(wchar_t *, char *, size_t);
int iswalnum(unsigned), iswalpha(unsigned), iswdigit(unsigned), iswspace(unsigned), iswxdigit(unsigned);
unsigned towlower(unsigned), towupper(unsigned);
int wprintf(wchar_t *, ...), wscanf(wchar_t *, ...);
int fwprintf(FILE *, wchar_t *, ...), fwscanf(FILE *, wchar_t *, ...);
int swprintf(wchar_t *, size_t, wchar_t *, ...);
int swscanf(wchar_t *, wchar_t *, ...);
int vwprintf(wchar_t *, va_list);
int vfwprintf(FILE *, wchar_t *, va_list);
int vswprintf(wchar_t *, size_t, wchar_t *, va_list);
wchar_t *fgetws(wchar_t *, int, FILE *);
int fputws(wchar_t *, FILE *);
unsigned fgetwc(FILE *), getwc(FILE *);

/* Streams */
FILE *fopen(char *, char *), *popen(char *, char *);
FILE *freopen(char *, char *, FILE *);
FILE *fdopen(int, char *);
FILE *tmpfile(void);
int fclose(FILE *), pclose(FILE *), fflush(FILE *), fgetc(FILE *), getc(FILE *), feof(FILE *), ferror(FILE *);
int fileno(FILE *);
int getchar(void);
int putchar(int);
int fputc(int, FILE *), putc(int, FILE *), ungetc(int, FILE *);
char *fgets(char *, int, FILE *);
char *gets(char *), *tmpnam(char *), *mktemp(char *), *mkdtemp(char *), *getpass(char *);
char *tempnam(char *, char *);
int puts(char *), remove(char *), mkstemp(char *);
int fputs(char *, FILE *);
size_t fread(void *, size_t, size_t, FILE *), fwrite(void *, size_t, size_t, FILE *);
int fseek(FILE *, long, int), fseeko(FILE *, long, int);
long ftell(FILE *), ftello(FILE *);
void rewind(FILE *), clearerr(FILE *);
void perror(char *);
int rename(char *, char *);
ssize_t getline(char **, size_t *, FILE *);
ssize_t getdelim(char **, size_t *, int, FILE *);
int printf(char *, ...), scanf(char *, ...);
int fprintf(FILE *, char *, ...), fscanf(FILE *, char *, ...);
int sprintf(char *, char *, ...), sscanf(char *, char *, ...);
int snprintf(char *, size_t, char *, ...);
int dprintf(int, char *, ...);
int asprintf(char **, char *, ...);
int vprintf(char *, va_list), vscanf(char *, va_list);
int vfprintf(FILE *, char *, va_list), vfscanf(FILE *, char *, va_list);
int vsprintf(char *, char *, va_list), vsscanf(char *, char *, va_list);
int vsnprintf(char *, size_t, char *, va_list);
int vasprintf(char **, char *, va_list);
void syslog(int, char *, ...);
void vsyslog(int, char *, va_list);

/* Files and processes */
int open(char *, int, ...);
int openat(int, char *, int, ...);
int creat(char *, unsigned), mkdir(char *, unsigned), chmod(char *, unsigned), mkfifo(char *, unsigned);
int close(int), dup(int), fsync(int), isatty(int), raise(int);
int dup2(int, int), kill(int, int), flock(int, int);
int pipe(int *), wait(int *);
ssize_t read(int, void *, size_t), write(int, void *, size_t);
ssize_t pread(int, void *, size_t, off_t), pwrite(int, void *, size_t, off_t);
off_t lseek(int, off_t, int);
int ftruncate(int, off_t);
int access(char *, int);
int stat(char *, void *), lstat(char *, void *);
int fstat(int, void *);
int unlink(char *), rmdir(char *), chdir(char *), chroot(char *), system(char *), putenv(char *), unsetenv(char *);
int link(char *, char *), symlink(char *, char *);
ssize_t readlink(char *, char *, size_t);
char *realpath(char *, char *), *crypt(char *, char *);
char *getcwd(char *, size_t);
int chown(char *, unsigned, unsigned);
int fchmod(int, unsigned);
unsigned umask(unsigned), sleep(unsigned), alarm(unsigned);
int usleep(unsigned), setuid(unsigned), setgid(unsigned), seteuid(unsigned);
int fcntl(int, int, ...);
int ioctl(int, size_t, ...);
DIR *opendir(char *);
struct dirent *readdir(DIR *);
int closedir(DIR *);
char *getenv(char *), *secure_getenv(char *);
int setenv(char *, char *, int);
int execl(char *, char *, ...), execlp(char *, char *, ...), execle(char *, char *, ...);
int execv(char *, char **), execvp(char *, char **);
int execve(char *, char **, char **);
int fork(void), getpid(void), getppid(void);
unsigned getuid(void), geteuid(void), getgid(void);
int waitpid(int, int *, int);
struct passwd *getpwnam(char *);
struct passwd *getpwuid(unsigned);
char *getlogin(void);
int getopt(int, char **, char *);
void *signal(int, void *);
int atexit(void *), setjmp(void *);
void *dlopen(char *, int);
void *dlsym(void *, char *);
int dlclose(void *);
long sysconf(int);

/* Sockets */
int socket(int, int, int);
int bind(int, void *, socklen_t), connect(int, void *, socklen_t);
int listen(int, int), shutdown(int, int);
int accept(int, void *, socklen_t *), getsockname(int, void *, socklen_t *), getpeername(int, void *, socklen_t *);
int accept4(int, void *, socklen_t *, int);
ssize_t recv(int, void *, size_t, int), send(int, void *, size_t, int);
ssize_t recvfrom(int, void *, size_t, int, void *, socklen_t *);
ssize_t sendto(int, void *, size_t, int, void *, socklen_t);
ssize_t recvmsg(int, void *, int), sendmsg(int, void *, int);
int setsockopt(int, int, int, void *, socklen_t);
int getsockopt(int, int, int, void *, socklen_t *);
int select(int, void *, void *, void *, void *);
int poll(void *, size_t, int);
uint16_t htons(uint16_t), ntohs(uint16_t);
unsigned htonl(unsigned), ntohl(unsigned);
unsigned inet_addr(char *);
int inet_pton(int, char *, void *);
char *inet_ntop(int, void *, char *, socklen_t);
struct hostent *gethostbyname(char *);
struct hostent *gethostbyaddr(void *, socklen_t, int);
int gethostname(char *, size_t);
int getaddrinfo(char *, char *, void *, void *);
void freeaddrinfo(void *);
char *inet_ntoa(struct in_addr);

/* Numbers and time */
int abs(int);
long labs(long);
long long llabs(long long);
long imaxabs(long);
int rand(void);
long random(void), lrand48(void), clock(void);
double drand48(void);
void srand(unsigned), srandom(unsigned);
unsigned arc4random(void);
ssize_t getrandom(void *, size_t, unsigned);
double sqrt(double), fabs(double), floor(double), ceil(double), round(double), trunc(double), exp(double), log(double);
double log2(double), log10(double), sin(double), cos(double), tan(double), asin(double), acos(double), atan(double);
double pow(double, double), fmod(double, double), atan2(double, double), hypot(double, double), fmin(double, double);
double fmax(double, double);
float sqrtf(float), fabsf(float), floorf(float), ceilf(float), roundf(float);
long double sqrtl(long double), fabsl(long double);
long lround(double), lrint(double);
long time(time_t *);
long mktime(struct tm *);
struct tm *localtime(time_t *), *gmtime(time_t *);
struct tm *localtime_r(time_t *, struct tm *), *gmtime_r(time_t *, struct tm *);
char *ctime(time_t *);
char *asctime(struct tm *);
size_t strftime(char *, size_t, char *, struct tm *);
int gettimeofday(void *, void *), nanosleep(void *, void *);
int clock_gettime(int, void *);

/* Threads */
int pthread_create(void *, void *, void *, void *);
int pthread_join(size_t, void *);
int pthread_detach(size_t);
size_t pthread_self(void);
int pthread_mutex_init(void *, void *), pthread_cond_wait(void *, void *);
int pthread_mutex_lock(void *), pthread_mutex_trylock(void *), pthread_mutex_unlock(void *);
int pthread_mutex_destroy(void *), pthread_rwlock_rdlock(void *), pthread_rwlock_wrlock(void *);
int pthread_rwlock_unlock(void *), pthread_cond_signal(void *), pthread_cond_broadcast(void *), sem_wait(void *);
int sem_post(void *);
