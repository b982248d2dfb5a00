#include <stdio.h>

void count_down(int n)
{
    printf("%d\n", n);
    count_down(n - 1); // finds: unbounded-recursion
}

void count_down_to_zero(int n)
{
    if (n <= 0)
        return;
    printf("%d\n", n);
    count_down_to_zero(n - 1); // safe: unbounded-recursion
}

unsigned digits(unsigned number)
{
    if (number < 10)
        return 1;
    return 1 + digits(number); // finds: unbounded-recursion
}

unsigned digits_shrinking(unsigned number)
{
    if (number < 10)
        return 1;
    return 1 + digits_shrinking(number / 10); // safe: unbounded-recursion
}

void skip_list(void)
{
    int c;
    while ((c = getchar()) != EOF && c != ']') {
        if (c == '[')
            skip_list(); // finds: unbounded-recursion
    }
}

void skip_list_limited(int depth)
{
    if (depth > 32)
        return;
    int c;
    while ((c = getchar()) != EOF && c != ']') {
        if (c == '[')
            skip_list_limited(depth + 1); // safe: unbounded-recursion
    }
}

static void stars(unsigned count)
{
    if (count == 0)
        return;
    stars(count - 1); // finds: unbounded-recursion
    putchar('*');
}

void draw_rating(void)
{
    unsigned count;
    if (scanf("%u", &count) == 1)
        stars(count);
}

static void stars_few(unsigned count)
{
    if (count == 0)
        return;
    stars_few(count - 1); // safe: unbounded-recursion
    putchar('*');
}

void draw_rating_limited(void)
{
    unsigned count;
    if (scanf("%u", &count) == 1 && count <= 5)
        stars_few(count);
}

struct tree {
    struct tree *left, *right;
};

size_t tree_size(const struct tree *tree)
{
    if (!tree)
        return 0;
    return 1 + tree_size(tree->left) + tree_size(tree->right); // safe: unbounded-recursion
}
