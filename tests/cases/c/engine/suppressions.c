#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int run_editor(void)
{
    const char *editor = getenv("EDITOR");
    if (!editor)
        return -1;
    // vulnagent: ignore[command-injection] the user picks their own editor
    return system(editor); // safe: command-injection
}

int run_pager(void)
{
    const char *pager = getenv("PAGER");
    if (!pager)
        return -1;
    return system(pager); /* vulnagent: ignore[command-injection] likewise their pager */ // safe: command-injection
}

int run_browser(void)
{
    const char *browser = getenv("BROWSER");
    if (!browser)
        return -1;
    // vulnagent: ignore[format-string] this names another rule
    return system(browser); // finds: command-injection
}

int run_viewer(void)
{
    const char *viewer = getenv("VIEWER");
    if (!viewer)
        return -1;
    puts("// vulnagent: ignore[command-injection] text is not a comment");
    return system(viewer); // finds: command-injection
}
