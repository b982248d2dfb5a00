library: bcrypt, Passlib and Argon2

rows:
  - call:
      - bcrypt.{hashpw,kdf}
      - argon2.PasswordHasher.hash
      - passlib.context.CryptContext.{hash,encrypt}
      - passlib.hash.{bcrypt,bcrypt_sha256,argon2,scrypt,pbkdf2_sha256,pbkdf2_sha512,sha256_crypt,sha512_crypt}.hash
    sink: {hardcoded-credential: 0|password|secret}
  - call:
      - bcrypt.checkpw
      - argon2.PasswordHasher.verify
      - passlib.context.CryptContext.{verify,verify_and_update}
      - passlib.hash.{bcrypt,bcrypt_sha256,argon2,scrypt,pbkdf2_sha256,pbkdf2_sha512,sha256_crypt,sha512_crypt}.verify
    roles: verifies
    flow: none
  - call: passlib.hash.{hex_md4,hex_md5,hex_sha1,hex_sha256,hex_sha512,nthash,md5_crypt,des_crypt}.{hash,encrypt}
    sink: {digest: 0|secret}
