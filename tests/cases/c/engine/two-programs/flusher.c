#include <stdlib.h>

int perform(const char *action)
{
    return system(action); // safe: command-injection
}

int main(void)
{
    return perform("sync");
}
