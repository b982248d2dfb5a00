rule: predictable-value
title: Predictable value
cwe: 330
severity: low

what: A value that may need to be unguessable comes from the clock, or from a generator that is not made for secrets.
why: >-
  The `random` module's next outputs can be worked out from earlier ones. The severity rises when the use is
  known to be security, as for a token, a password or a key.
advice: Draw the value from the `secrets` module.
advice_in:
  c: &c Draw the value from `getrandom` or `arc4random_buf`.
  cpp: *c

bad: |
  import random


  def new_reset_token():
      token = random.getrandbits(128)
      return f"{token:032x}"

better: |
  import secrets


  def new_reset_token():
      token = secrets.randbits(128)
      return f"{token:032x}"
