#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <unistd.h>

long new_session_token(void)
{
    long token = random(); // finds: predictable-value
    return token;
}

long new_session_token_from_kernel(void)
{
    long token = 0;
    if (getrandom(&token, sizeof token, 0) != sizeof token) // safe: predictable-value
        abort();
    return token;
}

void fill_secret_key(unsigned char secret_key[16])
{
    for (int i = 0; i < 16; i++)
        secret_key[i] = rand() & 0xff; // finds: predictable-value
}

void fill_secret_key_from_kernel(unsigned char secret_key[16])
{
    for (int i = 0; i < 16; i++)
        secret_key[i] = arc4random() & 0xff; // safe: predictable-value
}

void print_one_time_code(FILE *message)
{
    unsigned otp = lrand48() % 1000000; // finds: predictable-value
    fprintf(message, "%06u\n", otp);
}

void print_one_time_code_from_kernel(FILE *message)
{
    unsigned otp = arc4random_uniform(1000000); // safe: predictable-value
    fprintf(message, "%06u\n", otp);
}

void back_off(void)
{
    usleep(rand() % 1000); // safe: predictable-value
}
