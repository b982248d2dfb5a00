library: PyCryptodome

aliases:
  Cryptodome: Crypto

rows:
  - call: Crypto.Cipher.{DES,DES3,ARC2,ARC4,Blowfish,CAST,XOR}.new
    misuse: weak-cipher
    note: this cipher is broken or has too small a block
  - call: Crypto.Cipher.AES.new
    when: {1|mode: {is: Crypto.Cipher.AES.MODE_ECB}}
    misuse: weak-cipher
    note: ECB mode shows which blocks are equal
  - call: Crypto.Cipher.AES.new
    unless: {1|mode: {given: true}}
    misuse: weak-cipher
    note: the old default, ECB mode, shows which blocks are equal
  - call: Crypto.PublicKey.{RSA,DSA}.generate
    when: {0|bits: {below: 2048}}
    misuse: weak-cipher
    note: the key is shorter than 2048 bits
  - call: ["Crypto.Cipher.{AES,DES,DES3,ARC2,ARC4,Blowfish,ChaCha20,Salsa20}.new", Crypto.Hash.HMAC.new]
    sink: {hardcoded-credential: 0|key}
  - call: Crypto.Hash.{MD2,MD4,MD5,SHA,SHA1}.new
    misuse: weak-hash
    note: this hash function is broken
  - call: Crypto.Hash.{MD2,MD4,MD5,SHA,SHA1,SHA224,SHA256,SHA384,SHA512,SHA3_256,SHA3_512}.new
    sink: {digest: 0|data}
    returns: hashlib.<hash>
  - call: ["Crypto.Signature.{pkcs1_15,pss,DSS}.new.verify", "Crypto.Hash.HMAC.new.{verify,hexverify}"]
    roles: verifies
  - call: Crypto.Protocol.KDF.{PBKDF2,scrypt,bcrypt}
    flow: none
