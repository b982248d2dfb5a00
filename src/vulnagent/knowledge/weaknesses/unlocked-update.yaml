rule: unlocked-update
title: Unlocked update of shared state
cwe: 362
severity: medium
agent: logic

what: Code that runs concurrently reads shared state and writes it back without a lock.
why: Two requests can both pass the check on the old value, and so spend the same balance twice.
advice: Hold one lock, or one transaction, from the read to the write.

bad: |
  from flask import Flask, abort

  app = Flask(__name__)
  seats = 100


  @app.post("/book")
  def book():
      global seats
      if seats < 1:
          abort(409)
      seats -= 1
      return "Booked"

better: |
  import threading

  from flask import Flask, abort

  app = Flask(__name__)
  lock = threading.Lock()
  seats = 100


  @app.post("/book")
  def book():
      global seats
      with lock:
          if seats < 1:
              abort(409)
          seats -= 1
      return "Booked"
