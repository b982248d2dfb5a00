rule: hardcoded-credential
title: Hard-coded credential
cwe: 798
severity: high

what: A password, key or token is written in the source.
why: Everyone with a copy of the code or its history has it, and every installation shares it.
advice: Read it from the environment or a secret store, and replace the value that was committed.

bad: |
  from flask import Flask

  app = Flask(__name__)
  app.secret_key = "t7Qm2xVd9LpR4sKw8ZbN"

better: |
  import os

  from flask import Flask

  app = Flask(__name__)
  app.secret_key = os.environ["SECRET_KEY"]
