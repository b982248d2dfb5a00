rule: broken-authentication
title: Authentication that can be got round
cwe: 287
severity: high

what: >-
  A login, a password reset or a token can be passed without the secret that it should take. Only a language model
  reports this.
why: An attacker becomes another user, and every later check then works in their favour.
advice: Demand proof that only the account's owner has, and refuse whenever it is missing.

bad: |
  def reset_password(user, token, password):
      if token and not compare_digest(token, user.reset_token):
          raise PermissionError
      user.set_password(password)

better: |
  def reset_password(user, token, password):
      if not (token and user.reset_token and compare_digest(token, user.reset_token)):
          raise PermissionError
      user.reset_token = None
      user.set_password(password)
