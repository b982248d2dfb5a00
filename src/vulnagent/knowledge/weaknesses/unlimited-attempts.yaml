rule: unlimited-attempts
title: Unlimited guesses at a secret
cwe: 307
severity: low

what: A password or a short code can be tried any number of times. Only a language model reports this.
why: A six-digit code, or a common password, falls to a script in minutes.
advice: Count the failures for each account, and refuse or slow down after a few.

bad: |
  def confirm(user, code):
      return compare_digest(code, user.code)

better: |
  def confirm(user, code):
      user.attempts += 1
      return user.attempts <= 5 and compare_digest(code, user.code)
