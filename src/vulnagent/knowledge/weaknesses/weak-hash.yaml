rule: weak-hash
title: Broken hash function
cwe: 328
severity: low

what: MD5, SHA-1 or an older hash is used for something that may need to resist an attacker.
why: >-
  Two inputs with the same hash can be made at will, so the hash proves nothing about the content. The
  severity rises when the use is known to be security, as for a password or a signature. A cache key is no
  finding.
advice: Use SHA-256, or pass `usedforsecurity=False` where the hash protects nothing.
advice_in:
  c: &c Use SHA-256 or a stronger hash.
  cpp: *c

bad: |
  import hashlib


  def is_genuine(package, signature):
      return hashlib.md5(package).hexdigest() == signature

better: |
  import hashlib


  def is_genuine(package, signature):
      return hashlib.sha256(package).hexdigest() == signature
