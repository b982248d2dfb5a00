rule: check-then-use
title: Race between check and use
cwe: 367
severity: medium
agent: logic

what: A path is tested, and then opened or changed in a separate step.
why: >-
  Between the two steps another process can create the file or swap it for a link, so the test says nothing
  about what is opened.
advice: Do the operation in one step that fails by itself, and handle the exception.
advice_in:
  c: &c Open the file once, with `O_NOFOLLOW` or `O_EXCL`, and test the descriptor with `fstat`.
  cpp: *c

bad: |
  import os


  def claim(owner):
      if not os.path.exists("/tmp/export.lock"):
          with open("/tmp/export.lock", "w") as lock:
              lock.write(owner)
          return True
      return False

better: |
  def claim(owner):
      try:
          with open("/tmp/export.lock", "x") as lock:
              lock.write(owner)
      except FileExistsError:
          return False
      return True
