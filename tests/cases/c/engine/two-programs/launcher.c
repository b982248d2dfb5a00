#include <stdlib.h>

int perform(const char *action)
{
    return system(action); // finds: command-injection
}

int main(int argc, char **argv)
{
    return argc > 1 ? perform(argv[1]) : 2;
}
