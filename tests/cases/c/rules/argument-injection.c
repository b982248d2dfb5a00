#include <unistd.h>

int main(int argc, char **argv)
{
    if (argc < 3)
        return 1;
    if (fork() == 0)
        execl("/usr/bin/rsync", "rsync", argv[1], "/backup", (char *)0); // finds: argument-injection
    else
        execl("/usr/bin/rsync", "rsync", "/home", "/backup", (char *)0); // safe: argument-injection
    return 0;
}
