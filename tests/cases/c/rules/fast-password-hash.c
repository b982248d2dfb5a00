#include <string.h>
#include <unistd.h>
#include <openssl/sha.h>

void enrol(unsigned char *out)
{
    const char *password = getpass("Password: ");
    if (password)
        SHA256((const unsigned char *)password, strlen(password), out); // finds: fast-password-hash
}

void fingerprint(const char *page, unsigned char *out)
{
    SHA256((const unsigned char *)page, strlen(page), out); // safe: fast-password-hash
}
