#ifndef BADGE_H
#define BADGE_H

#include "sizes.h"

typedef struct {
    char initials[INITIALS_SIZE];
    char name[NAME_SIZE];
} Badge;

Badge *badge_new(void);
void badge_free(Badge *badge);

static inline int badge_columns(int width)
{
    return 80 / width; // finds: division-by-zero
}

#endif
