#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

FILE *open_report(void)
{
    if (access("/tmp/report.txt", W_OK) != 0)
        return NULL;
    return fopen("/tmp/report.txt", "w"); // finds: check-then-use
}

FILE *open_report_directly(void)
{
    return fopen("/tmp/report.txt", "w"); // safe: check-then-use
}

int open_regular(const char *path)
{
    struct stat info;
    if (lstat(path, &info) != 0 || !S_ISREG(info.st_mode))
        return -1;
    int fd = open(path, O_RDWR); // finds: check-then-use
    return fd;
}

int open_regular_by_descriptor(const char *path)
{
    struct stat info;
    int fd = open(path, O_RDWR | O_NOFOLLOW); // safe: check-then-use
    if (fd >= 0 && (fstat(fd, &info) != 0 || !S_ISREG(info.st_mode))) {
        close(fd);
        return -1;
    }
    return fd;
}

int claim(const char *lock_path)
{
    if (access(lock_path, F_OK) == 0)
        return -1;
    return open(lock_path, O_WRONLY | O_CREAT, 0600); // finds: check-then-use
}

int claim_exclusively(const char *lock_path)
{
    return open(lock_path, O_WRONLY | O_CREAT | O_EXCL, 0600); // safe: check-then-use
}

void share_if_mine(const char *path)
{
    struct stat info;
    if (stat(path, &info) == 0 && info.st_uid == getuid())
        chmod(path, 0644); // finds: check-then-use
}

void share_if_mine_by_descriptor(int fd)
{
    struct stat info;
    if (fstat(fd, &info) == 0 && info.st_uid == getuid())
        fchmod(fd, 0644); // safe: check-then-use
}
