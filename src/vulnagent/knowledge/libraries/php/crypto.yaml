library: PHP's hashes, ciphers, random numbers and JWT
language: php

rows:
  # A class's name is hashed only to make a key of it.
  - {call: builtins.md5, unless: &class {0: {is: project}}, sink: {digest: 0}, misuse: weak-hash, note: MD5 is broken}
  - {call: builtins.sha1, unless: *class, sink: {digest: 0}, misuse: weak-hash, note: SHA-1 is broken}
  - {call: builtins.hash, sink: {digest: 1}}
  - call: builtins.{hash,hash_init}
    when: {0: {matches: "(?i)^(md[245]|sha-?1)$"}}
    misuse: weak-hash
    note: this hash function is broken
  - {call: "builtins.{crc32,crypt,password_hash,hash_pbkdf2,hash_hkdf,sodium_crypto_pwhash_str}", flow: none}
  - {call: builtins.hash_hmac, sink: {hardcoded-credential: 2}, keep: {signed: 1}}
  # What bears the program's own signature was written by the program.
  - {call: builtins.hash_equals, when: {0#signed: {given: true}}, guard: {of: 0#signed, clears: &signed [unsafe-deserialization, open-redirect, ssrf, path-traversal]}}
  - {call: builtins.hash_equals, when: {1#signed: {given: true}}, guard: {of: 1#signed, clears: *signed}}
  - call: builtins.{password_verify,hash_equals,openssl_verify,sodium_crypto_pwhash_str_verify}
    roles: verifies
    flow: none

  - call: &openssl builtins.openssl_{encrypt,decrypt}
    sink: {hardcoded-credential: 2|passphrase}
  - call: *openssl
    when: {1|cipher_algo: {matches: '(?i)^(des|rc[24]|bf|blowfish|cast|idea|seed)|ecb'}}
    misuse: weak-cipher
    note: this cipher or mode is broken
  - call: builtins.mcrypt_{encrypt,decrypt}
    sink: {hardcoded-credential: 1}
    misuse: weak-cipher
    note: mcrypt is abandoned, and authenticates nothing
  - call: builtins.openssl_pkey_new
    when: {"0[private_key_bits]": {below: 2048}}
    misuse: weak-cipher
    note: the key is too short

  - call: builtins.{rand,mt_rand,lcg_value,str_shuffle,array_rand}
    misuse: predictable-value
    note: this generator's output can be predicted from earlier output
  - call: builtins.uniqid
    misuse: predictable-value
    note: this id is made of the time
  # It is reported only where a token is made from it.
  - call: builtins.{time,microtime}
    misuse: predictable-value
    note: the time can be guessed
  - {call: "builtins.{rand,mt_rand,random_int,random_bytes,openssl_random_pseudo_bytes,time,microtime}", flow: none}

  - {call: Firebase.JWT.JWT.encode, sink: {hardcoded-credential: 1}}
  - {call: Firebase.JWT.Key, sink: {hardcoded-credential: 0}}
  - {call: Firebase.JWT.JWT.decode, sink: {hardcoded-credential: 1}, source: identity, roles: verifies}
  - call: Firebase.JWT.JWT.decode
    when: {2: {contains: [none, None]}}
    misuse: jwt-check-off
    note: a token with no signature is accepted
  - call: Lcobucci.JWT.{Configuration.forUnsecuredSigner,Signer.None}
    misuse: jwt-check-off
    note: tokens are not signed
  - {call: Lcobucci.JWT.Signer.Key.InMemory.plainText, sink: {hardcoded-credential: 0}}
