library: OpenSSL
language: c

rows:
  - call: libc.{MD2,MD4,MD5,SHA1}
    misuse: weak-hash
    note: this hash function is broken
    sink: {digest: 0}
    memory: {changes: 2}
  - call: libc.{SHA224,SHA256,SHA384,SHA512}
    sink: {digest: 0}
    memory: {changes: 2}
  - {call: "libc.{MD4_Init,MD5_Init,SHA1_Init}", misuse: weak-hash, note: this hash function is broken, memory: {changes: 0}}
  - {call: "libc.{EVP_md2,EVP_md4,EVP_md5,EVP_sha1}", misuse: weak-hash, note: this hash function is broken}
  - call: libc.{EVP_des_ecb,EVP_des_cbc,EVP_des_cfb,EVP_des_ofb,EVP_des_ede3_cbc,EVP_rc2_cbc,EVP_rc4,EVP_bf_ecb,EVP_bf_cbc}
    misuse: weak-cipher
    note: this cipher is broken
  - call: libc.{EVP_aes_128_ecb,EVP_aes_192_ecb,EVP_aes_256_ecb}
    misuse: weak-cipher
    note: ECB mode shows the patterns in the text
  - call: libc.{DES_ecb_encrypt,DES_cbc_encrypt,DES_ncbc_encrypt,BF_ecb_encrypt}
    misuse: weak-cipher
    note: this cipher is broken
    memory: {changes: 1}
  - {call: libc.RC4_set_key, misuse: weak-cipher, note: this cipher is broken, memory: {changes: 0}}
  - {call: "libc.{EVP_EncryptInit_ex,EVP_DecryptInit_ex,EVP_CipherInit_ex}", sink: {hardcoded-credential: 3}}
  - {call: "libc.{AES_set_encrypt_key,AES_set_decrypt_key}", sink: {hardcoded-credential: 0}, memory: {changes: 2}}
  - {call: libc.HMAC, sink: {hardcoded-credential: 1}, memory: {changes: [5, 6]}}
  - {call: libc.RAND_bytes, memory: {does: write, to: 0, count: 1}}
  - {call: libc.OPENSSL_cleanse, memory: {does: fill, to: 0, count: 1}}
  - {call: libc.SSL_read, source: remote, memory: {does: receive, to: 1, count: 2, fails: true}}
  - {call: libc.SSL_write, memory: {does: read, from: 1, count: 2}}
