library: Node's crypto, crypto-js, bcrypt and JSON Web Tokens
language: javascript

aliases:
  "{bcryptjs,bcrypt-nodejs,argon2}": bcrypt
  "@nestjs/jwt.JwtService": jsonwebtoken.<service>

rows:
  - call: crypto.{createHash,hash}
    when: {0: {matches: "(?i)^(md[245]|sha-?1?|ripemd)$"}}
    misuse: weak-hash
    note: this hash function is broken
  - {call: crypto.createHash, returns: crypto.Hash, flow: none}
  - {call: crypto.Hash.update, sink: {digest: 0}, returns: self}
  - {call: crypto.hash, sink: {digest: 1}}
  - call: [md5, js-md5, blueimp-md5, crypto-js.MD5, crypto-js/md5]
    misuse: weak-hash
    note: MD5 is broken
    sink: {digest: 0}
  - call: [sha1, js-sha1, crypto-js.SHA1, crypto-js/sha1]
    misuse: weak-hash
    note: SHA-1 is broken
    sink: {digest: 0}
  - {call: ["crypto-js.SHA{224,256,384,512,3}", "crypto-js/sha{256,512}", sha256, js-sha256], sink: {digest: 0}}
  - {call: crypto.createHmac, sink: {hardcoded-credential: 1}, returns: crypto.Hmac}
  - {call: crypto.Hmac.update, returns: self, flow: none}
  - call: crypto.{Hash.digest,Hmac.digest,pbkdf2,pbkdf2Sync,scrypt,scryptSync,randomBytes,randomUUID,randomInt}
    flow: none
  - {call: [crypto.timingSafeEqual, "bcrypt.{compare,compareSync,verify}"], roles: verifies, flow: none}
  - {call: "bcrypt.{hash,hashSync}", sink: {hardcoded-credential: 0}}

  - {call: "crypto.create{Cipher,Decipher}{,iv}", sink: {hardcoded-credential: 1}}
  - call: crypto.createCipher{,iv}
    when: {0: {matches: "(?i)^(des|rc[24]|bf|blowfish|cast|idea)|-ecb$"}}
    misuse: weak-cipher
    note: this cipher or mode is broken
  - call: crypto.createCipher
    misuse: weak-cipher
    note: the key and the IV are derived from the password without a salt
  - call: crypto-js.{DES,TripleDES,RC4,RC4Drop,Rabbit}.encrypt
    misuse: weak-cipher
    note: this cipher is broken
  - call: crypto-js.AES.encrypt
    when: {"2[mode]": {is: crypto-js.mode.ECB}}
    misuse: weak-cipher
    note: ECB mode shows which blocks are equal
  - {call: "crypto-js.{AES,DES,TripleDES}.{encrypt,decrypt}", sink: {hardcoded-credential: 1}}
  - call: crypto.generateKeyPair{,Sync}
    when: {"1[modulusLength]": {below: 2048}}
    misuse: weak-cipher
    note: the key is too short

  - call: [builtins.Math.random, crypto.pseudoRandomBytes, "lodash.{random,uniqueId}"]
    misuse: predictable-value
    note: this generator's output can be predicted from earlier output
    flow: none
  - {call: builtins.Date.now, misuse: predictable-value, note: the time can be guessed, flow: none}
  - {call: [uuid.v1, uuid/v1], misuse: predictable-value, note: this UUID is made of the time and the machine's address}
  - {call: ["uuid.{v3,v4,v5,v7}", uuid/v4, nanoid.nanoid], flow: none}

  - {call: [jsonwebtoken.sign, jwt-simple.encode], sink: {hardcoded-credential: 1}}
  - call: jsonwebtoken.sign
    when: {"2[algorithm]": {matches: "(?i)^none$"}}
    misuse: jwt-check-off
    note: the token is not signed
  - call: [jsonwebtoken.verify, jwt-simple.decode, jose.jwtVerify]
    source: identity
    roles: verifies
    sink: {hardcoded-credential: 1}
  - {call: "jsonwebtoken.<service>.verify{,Async}", source: identity, roles: verifies}
  - {call: "jsonwebtoken.<service>.sign{,Async}", flow: none}
  - call: jsonwebtoken.verify
    when: {"2[algorithms]": {contains: [none, None]}}
    misuse: jwt-check-off
    note: a token with no signature is accepted
  - call: jsonwebtoken.verify
    when: {"2[ignoreExpiration]": true}
    misuse: jwt-check-off
    note: an expired token is accepted
  - call: jwt-simple.decode
    when: {2: true}
    misuse: jwt-check-off
    note: the token's signature is not checked
  # With `complete` the caller is after the header, to pick the key.
  - call: [jsonwebtoken.decode, jsonwebtoken.<service>.decode, jose.decodeJwt]
    unless: {"1[complete]": true}
    misuse: jwt-check-off
    note: the claims are read without a check of the signature
    flow: part
    marks: structured
