#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fill_by_pointer(void)
{
    char row[12];
    char *end = row + sizeof row;
    for (char *p = row; p <= end; p++)
        *p = '.'; // finds: stack-overflow
    fwrite(row, 1, sizeof row, stdout);
}

void fill_by_pointer_in_range(void)
{
    char row[12];
    char *end = row + sizeof row;
    for (char *p = row; p < end; p++)
        *p = '.'; // safe: stack-overflow
    fwrite(row, 1, sizeof row, stdout);
}

int fill_down(void)
{
    int slots[6] = {0};
    int n = 6;
    while (n > 0)
        slots[n--] = 1; // finds: stack-overflow
    return slots[0];
}

int fill_down_in_range(void)
{
    int slots[6] = {0};
    int n = 6;
    while (n-- > 0)
        slots[n] = 1; // safe: stack-overflow
    return slots[0];
}

int fill_pairs(void)
{
    int cells[9] = {0};
    for (int i = 0; i < 9; i += 2) {
        cells[i] = 1;
        cells[i + 1] = 2; // finds: stack-overflow
    }
    return cells[0];
}

int fill_pairs_in_range(void)
{
    int cells[9] = {0};
    for (int i = 0; i + 1 < 9; i += 2) {
        cells[i] = 1;
        cells[i + 1] = 2; // safe: stack-overflow
    }
    return cells[0];
}

int fill_do_while(void)
{
    int cells[4] = {0};
    int i = 0;
    do {
        cells[i] = i; // finds: stack-overflow
    } while (i++ < 4);
    return cells[0];
}

int fill_do_while_in_range(void)
{
    int cells[4] = {0};
    int i = 0;
    do {
        cells[i] = i; // safe: stack-overflow
    } while (++i < 4);
    return cells[0];
}

void fill_image(void)
{
    static char pixels[4 * 6];
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 6; x++)
            pixels[x * 6 + y] = 1; // finds: buffer-overflow
    fwrite(pixels, 1, sizeof pixels, stdout);
}

void fill_image_in_range(void)
{
    static char pixels[4 * 6];
    for (int y = 0; y < 4; y++)
        for (int x = 0; x < 6; x++)
            pixels[y * 6 + x] = 1; // safe: buffer-overflow
    fwrite(pixels, 1, sizeof pixels, stdout);
}

void read_word(void)
{
    char word[16] = "";
    size_t length = 0;
    int c;
    while ((c = getchar()) != EOF && c != ' ') {
        word[length++] = 'x'; // finds: stack-overflow
    }
    putchar(word[0]);
}

void read_word_bounded(void)
{
    char word[16] = "";
    size_t length = 0;
    int c;
    while ((c = getchar()) != EOF && c != ' ') {
        if (length == sizeof word)
            break;
        word[length++] = 'x'; // safe: stack-overflow
    }
    putchar(word[0]);
}

void end_after_loop(void)
{
    char letters[26];
    int i;
    for (i = 0; i < 26; i++)
        letters[i] = 'a' + i;
    letters[i] = '\0'; // finds: stack-overflow
    puts(letters);
}

void end_after_loop_with_room(void)
{
    char letters[27];
    int i;
    for (i = 0; i < 26; i++)
        letters[i] = 'a' + i;
    letters[i] = '\0'; // safe: stack-overflow
    puts(letters);
}

void copy_by_hand(void)
{
    char copy[8];
    const char *from = "hand-written";
    char *to = copy;
    while ((*to++ = *from++) != '\0') // finds: stack-overflow
        ;
    puts(copy);
}

void copy_by_hand_with_room(void)
{
    char copy[16];
    const char *from = "hand-written";
    char *to = copy;
    while ((*to++ = *from++) != '\0') // safe: stack-overflow
        ;
    puts(copy);
}

void reverse_in_place(void)
{
    char text[] = "palindrome";
    for (size_t i = 0, j = sizeof text - 2; i < j; i++, j--) {
        char kept = text[i]; // safe: buffer-overread
        text[i] = text[j]; // safe: stack-overflow, buffer-underread
        text[j] = kept;
    }
    puts(text);
}

int find_prime(int wanted)
{
    static const int primes[] = {2, 3, 5, 7, 11, 13, 17};
    int low = 0, high = 6;
    while (low <= high) { // safe: endless-loop
        int middle = low + (high - low) / 2;
        if (primes[middle] == wanted) // safe: buffer-overread, buffer-underread
            return middle;
        if (primes[middle] < wanted)
            low = middle + 1;
        else
            high = middle - 1;
    }
    return -1;
}

void print_until_sentinel(void)
{
    static const char *const names[] = {"ann", "bob", NULL};
    for (int i = 0; names[i]; i++) // safe: buffer-overread
        puts(names[i]); // safe: null-dereference
}
