rule: jwt-check-off
title: Token signature not checked
cwe: 347
severity: high

what: A JSON Web Token is decoded without verifying its signature, or the `none` algorithm is accepted.
why: Anyone can write such a token, with any user or role in it.
advice: Decode with the key and a fixed list of algorithms.

bad: |
  import jwt


  def user_of(token):
      claims = jwt.decode(token, options={"verify_signature": False})
      return claims["sub"]

better: |
  import os

  import jwt


  def user_of(token):
      claims = jwt.decode(token, os.environ["JWT_KEY"], algorithms=["HS256"])
      return claims["sub"]
