#include <openssl/evp.h>
#include <openssl/md5.h>
#include <openssl/sha.h>
#include <string.h>

void hash_password(const char *password, unsigned char *digest)
{
    MD5((const unsigned char *)password, strlen(password), digest); // finds: weak-hash
}

void hash_password_sha256(const char *password, unsigned char *digest)
{
    SHA256((const unsigned char *)password, strlen(password), digest); // safe: weak-hash // finds: fast-password-hash
}

void sign(const unsigned char *message, size_t size, unsigned char *signature)
{
    SHA1(message, size, signature); // finds: weak-hash
}

void sign_sha512(const unsigned char *message, size_t size, unsigned char *signature)
{
    SHA512(message, size, signature); // safe: weak-hash
}

int start_digest(EVP_MD_CTX *context)
{
    return EVP_DigestInit_ex(context, EVP_md5(), NULL); // finds: weak-hash
}

int start_digest_sha256(EVP_MD_CTX *context)
{
    return EVP_DigestInit_ex(context, EVP_sha256(), NULL); // safe: weak-hash
}
