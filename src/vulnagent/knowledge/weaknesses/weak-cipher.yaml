rule: weak-cipher
title: Weak cipher
cwe: 327
severity: medium

what: Data is encrypted with a broken cipher such as DES or RC4, in ECB mode, or with too short a key.
why: Such keys can be searched or recovered, and ECB shows which blocks of the plain text are equal.
advice: Use an authenticated cipher such as AES-GCM, with a fresh nonce for each message.

bad: |
  from Crypto.Cipher import AES


  def seal(key, message):
      cipher = AES.new(key, AES.MODE_ECB)
      return cipher.encrypt(message)

better: |
  from Crypto.Cipher import AES


  def seal(key, message):
      cipher = AES.new(key, AES.MODE_GCM)
      return cipher.nonce, *cipher.encrypt_and_digest(message)
