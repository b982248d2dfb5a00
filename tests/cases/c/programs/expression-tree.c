/* Reads a formula such as (a&b)|!c, and prints it in postfix. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct expr {
    int symbol;
    struct expr *left, *right;
} expr_t;

#define MAX_NESTING 40

static void expr_free(expr_t *e)
{
    if (e == NULL) { return; }
    expr_free(e->left); // safe: unbounded-recursion
    expr_free(e->right);
    free(e); // safe: double-free
}

/* Takes over both operands, even when it fails. */
static expr_t *expr_new(int symbol, expr_t *left, expr_t *right)
{
    expr_t *e = malloc(sizeof(expr_t));
    if (e == NULL) {
        expr_free(left);
        expr_free(right);
        return NULL;
    }
    *e = (expr_t){symbol, left, right};
    return e;
}

static int take(int wanted)
{
    int c = getchar();
    if (c != wanted && c != EOF) { ungetc(c, stdin); }
    return c == wanted;
}

static expr_t *parse_formula(int depth);

static expr_t *parse_operand(int depth)
{
    int negated = 0;
    expr_t *e;

    while (take('!')) { negated = !negated; } // safe: endless-loop
    if (take('(')) {
        e = parse_formula(depth + 1); // misses: memory-leak // safe: unbounded-recursion
        if (e == NULL || !take(')')) { return NULL; }
    } else {
        int c = getchar();
        if (c == EOF || !isalpha(c)) { return NULL; }
        e = expr_new(c, NULL, NULL);
    }
    return e != NULL && negated ? expr_new('!', e, NULL) : e;
}

static expr_t *parse_formula(int depth)
{
    if (depth > MAX_NESTING) { return NULL; }

    expr_t *left = parse_operand(depth);
    if (left == NULL) { return NULL; }

    int symbol = take('&') ? '&' : take('|') ? '|' : 0;
    if (symbol == 0) { return left; }

    expr_t *right = parse_operand(depth);
    if (right == NULL) {
        expr_free(left);
        return NULL;
    }
    return expr_new(symbol, left, right);
}

static void print_postfix(const expr_t *e)
{
    if (e->left != NULL) { print_postfix(e->left); }
    if (e->right != NULL) { print_postfix(e->right); }
    putchar(e->symbol);
}

int main(void)
{
    expr_t *formula = parse_formula(0);
    if (formula == NULL) {
        fputs("bad formula\n", stderr);
        return 1;
    }
    print_postfix(formula); // safe: null-dereference
    expr_free(formula);
    return 0;
}
