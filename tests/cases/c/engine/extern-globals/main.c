#include <stdio.h>
#include <string.h>

extern char host_name[], site_name[];
extern const char *greeting;
void load_settings(void);

void name_host(void)
{
    strcpy(host_name, "the-reading-room-upstairs"); // finds: buffer-overflow
}

void name_site(void)
{
    strcpy(site_name, "the-reading-room-upstairs"); // safe: buffer-overflow
}

int main(void)
{
    load_settings();
    printf("%s\n", greeting); // safe: format-string
    printf(greeting); // finds: format-string
    return 0;
}
