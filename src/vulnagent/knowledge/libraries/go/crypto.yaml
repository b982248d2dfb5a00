library: crypto, math/rand and x/crypto
language: go

aliases:
  crypto/md5: md5
  crypto/sha1: sha1
  crypto/sha256: sha256
  crypto/sha512: sha512
  "{crypto,golang.org/x/crypto}/sha3": sha3
  golang.org/x/crypto/bcrypt: bcrypt
  "{math/rand,math/rand/v2,golang.org/x/exp/rand}": rand
  github.com/{google,gofrs,pborman}/uuid: uuid
  github.com/satori/go.uuid: uuid

rows:
  - call: ["{md5,sha1}.Sum", "sha256.Sum{224,256}", "sha512.Sum{384,512,512_256}", "sha3.Sum{256,512}"]
    sink: {digest: 0}
  - call: ["{md5,sha1,sha256,sha512,golang.org/x/crypto/md4}.New", sha256.New224, sha512.New384, "sha3.New{256,512}"]
    returns: hash.Hash
    flow: none
  - {call: "hash.Hash.{Write,WriteString}", sink: {digest: 0}}
  - {call: hash.Hash.Sum, flow: none}
  - {call: ["md5.{New,Sum}", crypto.MD5.New], misuse: weak-hash, note: MD5 is broken}
  - {call: ["sha1.{New,Sum}", crypto.SHA1.New], misuse: weak-hash, note: SHA-1 is broken}
  - {call: golang.org/x/crypto/md4.New, misuse: weak-hash, note: MD4 is broken}
  - {call: crypto/hmac.New, sink: {hardcoded-credential: 1}}
  - {call: "crypto/hmac.New.{Write,Sum}", flow: none}
  - {call: [crypto/hmac.Equal, crypto/subtle.ConstantTimeCompare], roles: verifies, flow: none}

  - {call: bcrypt.GenerateFromPassword, sink: {hardcoded-credential: 0}}
  - {call: bcrypt.CompareHashAndPassword, roles: verifies, flow: none}
  - {call: ["golang.org/x/crypto/{scrypt.Key,pbkdf2.Key,argon2.Key,argon2.IDKey}", crypto/pbkdf2.Key], flow: none}

  - call: ["crypto/des.{NewCipher,NewTripleDESCipher}", crypto/rc4.NewCipher, "golang.org/x/crypto/{blowfish,cast5,tea,xtea}.NewCipher"]
    misuse: weak-cipher
    note: this cipher is broken or has too small a block
  - call: ["crypto/{aes,des,rc4}.NewCipher", "golang.org/x/crypto/chacha20poly1305.{New,NewX}"]
    sink: {hardcoded-credential: 0}
  - call: crypto/cipher.{NewCBCEncrypter,NewCFBEncrypter,NewCTR,NewOFB}
    when: {1: {matches: '^[^\x00]+$', is: str}}
    misuse: weak-cipher
    note: the IV is fixed, so equal messages show as equal
  - {call: crypto/rsa.GenerateKey, when: {1: {below: 2048}}, misuse: weak-cipher, note: the key is shorter than 2048 bits}
  - {call: ["crypto/rsa.Verify{PKCS1v15,PSS}", "crypto/{ed25519,ecdsa}.Verify"], roles: verifies, flow: none}
  # Only the holder of the key can make a message that opens.
  - {call: "{crypto/cipher.NewGCM,crypto/cipher.AEAD}.{Seal,Open}", flow: none}

  - {call: rand.New, returns: rand.Rand, flow: none}
  - call: rand{,.Rand}.{Int,Intn,IntN,Int31,Int31n,Int32,Int32N,Int63,Int63n,Int64,Int64N,Uint32,Uint64,Float32,Float64,Perm,Read,N}
    misuse: predictable-value
    note: this generator's output can be predicted from earlier output
    flow: none
  - {call: ["crypto/rand.{Read,Int,Text}", "uuid.{New,NewString,NewRandom,NewV4,NewV7}"], flow: none}
  - {call: "uuid.{NewUUID,NewV1}", misuse: predictable-value, note: this UUID is made of the time and the machine's address}
  # It is reported only where a token is made from it.
  - {call: time.Now, misuse: predictable-value, note: the time can be guessed}
  - {call: time.Sleep, roles: harmless, flow: none}
