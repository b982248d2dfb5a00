library: hashlib and hmac

rows:
  - call: &hashes
      - hashlib.{md5,sha1,sha224,sha256,sha384,sha512,blake2b,blake2s}
      - hashlib.{sha3_224,sha3_256,sha3_384,sha3_512,shake_128,shake_256}
    unless: {usedforsecurity: false}
    sink: {digest: 0|data|string}
  - call: *hashes
    returns: hashlib.<hash>
    flow: none
  - call: hashlib.new
    sink: {digest: 1|data}
    returns: hashlib.<hash>
  - call: hashlib.<hash>.update
    sink: {digest: 0}
  - call: hashlib.<hash>.{digest,hexdigest}
    flow: none
  - call: hashlib.md5
    unless: &declared-harmless {usedforsecurity: false}
    misuse: weak-hash
    note: MD5 is broken
  - call: hashlib.sha1
    unless: *declared-harmless
    misuse: weak-hash
    note: SHA-1 is broken
  - call: hashlib.new
    when: {0|name: {matches: "(?i)^(md[245]|sha-?1?)$"}}
    unless: *declared-harmless
    misuse: weak-hash
    note: this hash function is broken
  - call: hashlib.{pbkdf2_hmac,scrypt,file_digest}
    flow: none

  - call: hmac.{new,digest,HMAC}
    sink: {hardcoded-credential: 0|key}
  - {call: "hmac.{new,digest,HMAC}", flow: whole, flow_from: 1|msg, marks: signed, sanitises: all}
  - {call: "hmac.{new,HMAC}.{digest,hexdigest}", flow: whole}
  - call: [hmac.compare_digest, secrets.compare_digest]
    roles: verifies
    guard: {of: "*", needs: signed, clears: [unsafe-deserialization]}
    flow: none
