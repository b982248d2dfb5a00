#include <stdlib.h>

#include "include/badge.h"

Badge *badge_new(void)
{
    Badge *badge = calloc(1, sizeof *badge);
    if (!badge)
        abort();
    return badge;
}

void badge_free(Badge *badge)
{
    free(badge);
}
