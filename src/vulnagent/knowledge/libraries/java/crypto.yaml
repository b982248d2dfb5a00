library: java.security and javax.crypto
language: java

aliases:
  java.util.SplittableRandom: java.util.Random
  org.apache.commons.lang.math.RandomUtils: org.apache.commons.lang3.RandomUtils

rows:
  - {call: java.security.MessageDigest.getInstance, returns: java.security.MessageDigest, flow: none}
  - call: [java.security.MessageDigest.getInstance, "org.apache.commons.codec.digest.DigestUtils{,.getDigest}"]
    when: {0: {matches: "(?i)^(md[245]|sha-?1?)$"}}
    misuse: weak-hash
    note: this hash function is broken
  - {call: "java.security.MessageDigest.{update,digest}", sink: {digest: 0}}
  - {call: java.security.MessageDigest.isEqual, roles: verifies, flow: none}
  - {call: java.security.MessageDigest.isEqual, guard: {of: "*", needs: signed, clears: unsafe-deserialization}}
  - {call: java.security.Signature.verify, roles: verifies, flow: none}
  - call:
      - org.apache.commons.codec.digest.DigestUtils.{md2,md5,sha,sha1,sha256,sha384,sha512}{,Hex}
      - org.springframework.util.DigestUtils.md5Digest{,AsHex}
      - com.google.common.hash.HashFunction.{hashString,hashBytes,hashUnencodedChars}
      - cn.hutool.crypto.{SecureUtil,digest.DigestUtil}.{md5,sha1,sha256}{,Hex}
    sink: {digest: 0}
  - {call: "com.google.common.hash.Hashing.{md5,sha1,sha256,sha512}", returns: com.google.common.hash.HashFunction}
  - call:
      - org.apache.commons.codec.digest.DigestUtils.{md2,md5,sha,sha1}{,Hex}
      - org.apache.commons.codec.digest.DigestUtils.get{Md5,Sha1}Digest
      - org.springframework.util.DigestUtils.md5Digest{,AsHex}
      - com.google.common.hash.Hashing.{md5,sha1}
      - cn.hutool.crypto.{SecureUtil,digest.DigestUtil}.{md5,sha1}{,Hex}
    misuse: weak-hash
    note: this hash function is broken
  - call: ["{org.mindrot.jbcrypt,org.springframework.security.crypto.bcrypt}.BCrypt.hashpw", javax.crypto.spec.PBEKeySpec]
    flow: none
  - {call: "{org.mindrot.jbcrypt,org.springframework.security.crypto.bcrypt}.BCrypt.checkpw", roles: verifies, flow: none}

  - {call: javax.crypto.Cipher.getInstance, returns: javax.crypto.Cipher, flow: none}
  - call: javax.crypto.Cipher.getInstance
    when: {0: {matches: &broken "(?i)^(DES|DESede|TripleDES|RC[24]|ARCFOUR|Blowfish|PBEWith\\w+And(DES|RC[24])\\w*)(/|$)"}}
    misuse: weak-cipher
    note: this cipher is broken, or its blocks are too small
  - call: javax.crypto.Cipher.getInstance
    when: {0: {matches: '(?i)^AES(_\d+)?(/ECB/|$)'}}
    misuse: weak-cipher
    note: ECB mode, which is the default, shows which blocks are equal
  - call: javax.crypto.Cipher.getInstance
    when: {0: {matches: (?i)^RSA/\w+/NoPadding}}
    misuse: weak-cipher
    note: RSA without padding is malleable
  - call: javax.crypto.spec.IvParameterSpec
    when: {0: &fixed {matches: '^[^\x00]{8,}$'}}
    misuse: weak-cipher
    note: with a fixed IV, messages that start alike are encrypted alike
  - call: javax.crypto.spec.GCMParameterSpec
    when: {1: *fixed}
    misuse: weak-cipher
    note: a nonce that is used twice gives the key stream away
  - {call: javax.crypto.NullCipher, misuse: weak-cipher, note: this cipher encrypts nothing}
  - {call: "javax.crypto.{Cipher,Mac}.{doFinal,update}", flow: part, flow_from: 0}
  - {call: javax.crypto.Mac.getInstance, returns: javax.crypto.Mac, flow: none}
  - {call: javax.crypto.Mac.doFinal, flow: whole, flow_from: 0, marks: signed, sanitises: all}
  - {call: java.security.KeyPairGenerator.getInstance, returns: java.security.KeyPairGenerator, keep: {algorithm: 0}}
  - call: java.security.KeyPairGenerator.initialize
    when: {self#algorithm: [RSA, DSA, DH], 0: {below: 2048}}
    misuse: weak-cipher
    note: a key of under 2,048 bits can be broken
  - {call: "javax.crypto.spec.{SecretKeySpec,DESKeySpec,DESedeKeySpec,PBEKeySpec}", sink: {hardcoded-credential: 0}}
  - {call: java.security.KeyStore.getInstance, returns: java.security.KeyStore}
  - {call: "java.security.KeyStore.{load,store,getKey}", unless: {1: changeit}, sink: {hardcoded-credential: 1}}

  # A variable of type Random may hold a SecureRandom, so only one that we saw made counts.
  - {call: [java.util.Random, java.util.concurrent.ThreadLocalRandom.current], returns: java.util.<predictable>, flow: none}
  - call:
      - java.util.<predictable>.{nextInt,nextLong,nextDouble,nextFloat,nextGaussian,nextBytes,ints,longs,doubles}
      - java.lang.{Math,StrictMath}.random
      - org.apache.commons.lang3.RandomStringUtils.random{,Alphabetic,Alphanumeric,Numeric,Ascii}
      - org.apache.commons.lang3.RandomUtils.{nextInt,nextLong,nextBytes}
    unless: {6: {given: true}} # a generator of the caller's
    misuse: predictable-value
    note: this generator's output can be predicted from earlier output
    flow: none
  - {call: "java.security.SecureRandom{,.getInstance,.getInstanceStrong}", returns: java.security.SecureRandom, flow: none}
  - {call: "java.security.SecureRandom.{nextInt,nextLong,nextBytes,generateSeed}", flow: none}
  - {call: "java.util.UUID.{randomUUID,nameUUIDFromBytes}", flow: none}
  - {call: "java.util.UUID{,.fromString}", flow: whole, sanitises: all, guard: {passes: returns}}
