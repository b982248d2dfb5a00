#include <openssl/evp.h>

int start_backup(EVP_CIPHER_CTX *context, const unsigned char *key, const unsigned char *iv)
{
    return EVP_EncryptInit_ex(context, EVP_des_cbc(), NULL, key, iv); // finds: weak-cipher
}

int start_backup_aes(EVP_CIPHER_CTX *context, const unsigned char *key, const unsigned char *iv)
{
    return EVP_EncryptInit_ex(context, EVP_aes_256_gcm(), NULL, key, iv); // safe: weak-cipher
}

const EVP_CIPHER *stream_cipher(void)
{
    return EVP_rc4(); // finds: weak-cipher
}

const EVP_CIPHER *stream_cipher_chacha(void)
{
    return EVP_chacha20_poly1305(); // safe: weak-cipher
}

int start_record(EVP_CIPHER_CTX *context, const unsigned char *key, const unsigned char *iv)
{
    return EVP_EncryptInit_ex(context, EVP_aes_128_ecb(), NULL, key, iv); // finds: weak-cipher
}

int start_record_gcm(EVP_CIPHER_CTX *context, const unsigned char *key, const unsigned char *iv)
{
    return EVP_EncryptInit_ex(context, EVP_aes_128_gcm(), NULL, key, iv); // safe: weak-cipher
}
