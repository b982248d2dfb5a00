#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

void write_footer_late(void)
{
    FILE *page = fopen("page.txt", "a");
    if (!page)
        return;
    fclose(page);
    fputs("the end\n", page); // finds: use-after-close
}

void write_footer(void)
{
    FILE *page = fopen("page.txt", "a");
    if (!page)
        return;
    fputs("the end\n", page); // safe: use-after-close
    fclose(page);
}

int save_flag(void)
{
    int fd = open("flag", O_WRONLY);
    if (fd < 0)
        return -1;
    if (write(fd, "1", 1) != 1) {
        close(fd);
    }
    return close(fd); // finds: use-after-close
}

int save_flag_closing_once(void)
{
    int fd = open("flag", O_WRONLY);
    if (fd < 0)
        return -1;
    if (write(fd, "1", 1) != 1) {
        close(fd);
        return -1;
    }
    return close(fd); // safe: use-after-close
}

static void hang_up(int peer)
{
    close(peer);
}

ssize_t say_goodbye_late(int peer)
{
    hang_up(peer);
    ssize_t sent = write(peer, "bye\n", 4); // finds: use-after-close
    return sent;
}

ssize_t say_goodbye(int peer)
{
    ssize_t sent = write(peer, "bye\n", 4); // safe: use-after-close
    hang_up(peer);
    return sent;
}

void rotate(void)
{
    FILE *log = fopen("old.log", "a");
    if (!log)
        return;
    fclose(log);
    fprintf(log, "rotated\n"); // finds: use-after-close
}

void rotate_reopening(void)
{
    FILE *log = fopen("old.log", "a");
    if (!log)
        return;
    fclose(log);
    log = fopen("new.log", "a");
    if (!log)
        return;
    fprintf(log, "rotated\n"); // safe: use-after-close
    fclose(log);
}
