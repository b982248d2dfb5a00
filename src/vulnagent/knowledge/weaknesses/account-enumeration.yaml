rule: account-enumeration
title: Response that reveals which accounts exist
cwe: 204
severity: low

what: >-
  A login or a reset answers differently for an unknown name and for a wrong password. Only a language model reports
  this.
why: An attacker learns who has an account, and spends their guesses on those alone.
advice: Give the same answer in both cases.

bad: |
  def log_in(name, password):
      user = find_user(name)
      if user is None:
          return "No such user", 401
      if not user.check_password(password):
          return "Wrong password", 401
      return start_session(user)

better: |
  def log_in(name, password):
      user = find_user(name)
      if user is None or not user.check_password(password):
          return "Wrong name or password", 401
      return start_session(user)
