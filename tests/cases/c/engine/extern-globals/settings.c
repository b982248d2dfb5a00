#include <stdlib.h>

char host_name[16];
char site_name[64];
const char *greeting = "hello";

void load_settings(void)
{
    const char *custom = getenv("GREETING");
    if (custom)
        greeting = custom;
}
