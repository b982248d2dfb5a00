#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

int print_motd(void)
{
    char line[120];
    FILE *file = fopen("/etc/motd", "r"); // finds: handle-leak
    if (!file)
        return -1;
    if (!fgets(line, sizeof line, file)) {
        return -1;
    }
    fputs(line, stdout);
    fclose(file);
    return 0;
}

int print_motd_tidily(void)
{
    char line[120];
    FILE *file = fopen("/etc/motd", "r"); // safe: handle-leak
    if (!file)
        return -1;
    if (!fgets(line, sizeof line, file)) {
        fclose(file);
        return -1;
    }
    fputs(line, stdout);
    fclose(file);
    return 0;
}

int mark_ready(void)
{
    int fd = open("ready.flag", O_WRONLY | O_CREAT, 0600); // finds: handle-leak
    if (fd < 0)
        return -1;
    int failed = write(fd, "1", 1) != 1;
    return failed;
}

int mark_ready_tidily(void)
{
    int fd = open("ready.flag", O_WRONLY | O_CREAT, 0600); // safe: handle-leak
    if (fd < 0)
        return -1;
    int failed = write(fd, "1", 1) != 1;
    close(fd);
    return failed;
}

int new_listener(const struct sockaddr *address, socklen_t size)
{
    int server = socket(AF_INET, SOCK_STREAM, 0); // finds: handle-leak
    if (server == -1)
        return -1;
    if (bind(server, address, size) != 0 || listen(server, 8) != 0) {
        return -1;
    }
    return server;
}

int new_listener_tidily(const struct sockaddr *address, socklen_t size)
{
    int server = socket(AF_INET, SOCK_STREAM, 0); // safe: handle-leak
    if (server == -1)
        return -1;
    if (bind(server, address, size) != 0 || listen(server, 8) != 0) {
        close(server);
        return -1;
    }
    return server;
}

int has_mail(void)
{
    DIR *inbox = opendir("inbox"); // finds: handle-leak
    if (!inbox)
        return 0;
    struct dirent *entry;
    while ((entry = readdir(inbox)) != NULL) {
        if (entry->d_name[0] != '.') {
            return 1;
        }
    }
    closedir(inbox);
    return 0;
}

int has_mail_tidily(void)
{
    DIR *inbox = opendir("inbox"); // safe: handle-leak
    if (!inbox)
        return 0;
    struct dirent *entry;
    while ((entry = readdir(inbox)) != NULL) {
        if (entry->d_name[0] != '.') {
            closedir(inbox);
            return 1;
        }
    }
    closedir(inbox);
    return 0;
}
