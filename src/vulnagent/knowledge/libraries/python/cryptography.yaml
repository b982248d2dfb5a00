library: cryptography

aliases:
  cryptography.hazmat.decrepit.ciphers: cryptography.hazmat.primitives.ciphers

rows:
  - call: cryptography.hazmat.primitives.ciphers.algorithms.{TripleDES,Blowfish,ARC4,RC2,IDEA,CAST5,SEED}
    misuse: weak-cipher
    note: this cipher is broken or has too small a block
  - call: cryptography.hazmat.primitives.ciphers.modes.ECB
    misuse: weak-cipher
    note: ECB mode shows which blocks are equal
  - call: cryptography.hazmat.primitives.asymmetric.rsa.generate_private_key
    when: {1|key_size: {below: 2048}}
    misuse: weak-cipher
    note: the key is shorter than 2048 bits
  - call: cryptography.hazmat.primitives.asymmetric.dsa.generate_private_key
    when: {0|key_size: {below: 2048}}
    misuse: weak-cipher
    note: the key is shorter than 2048 bits
  - call: cryptography.hazmat.primitives.hashes.Hash
    when: {0|algorithm: {is: "cryptography.hazmat.primitives.hashes.{MD5,SHA1}"}}
    misuse: weak-hash
    note: this hash function is broken
  - call: cryptography.hazmat.primitives.hashes.Hash.update
    sink: {digest: 0|data}
  - call:
      - cryptography.fernet.Fernet
      - cryptography.hazmat.primitives.hmac.HMAC
      - cryptography.hazmat.primitives.ciphers.algorithms.{AES,AES128,AES256,ChaCha20,Camellia,TripleDES,ARC4}
      - cryptography.hazmat.primitives.ciphers.aead.{AESGCM,AESCCM,AESSIV,ChaCha20Poly1305}
    sink: {hardcoded-credential: 0|key}
  - call: cryptography.hazmat.primitives.serialization.load_{pem,der}_private_key
    sink: {hardcoded-credential: [0|data, 1|password]}
    returns: cryptography.<key>
  - call: cryptography.hazmat.primitives.serialization.load_{pem,der,ssh}_public_key
    returns: cryptography.<key>
  - call: cryptography.<key>.public_key
    returns: cryptography.<key>
  - call:
      - cryptography.<key>.verify
      - cryptography.hazmat.primitives.{hmac.HMAC,kdf.pbkdf2.PBKDF2HMAC,kdf.scrypt.Scrypt}.verify
    roles: verifies
  - call: [cryptography.fernet.Fernet.encrypt, cryptography.<key>.sign]
    flow: none
  # Only the holder of the key can make a token that decrypts.
  - call: cryptography.fernet.Fernet.decrypt
    roles: verifies
    flow: none
