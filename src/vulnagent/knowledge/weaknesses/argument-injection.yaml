rule: argument-injection
title: Argument injection
cwe: 88
severity: medium
sources: [remote]
reaches: a program's options
metacharacters: "-"

what: Input is a whole argument of a program that has dangerous options.
why: >-
  Even with no shell, an argument that starts with a dash is an option, and some options write files or run
  commands.
advice: Put `--` before the input, or reject input that starts with a dash.

bad: |
  import subprocess

  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.post("/probe")
  def probe():
      remote = request.form["remote"]
      done = subprocess.run(["git", "ls-remote", remote, "HEAD"])
      return jsonify(reachable=done.returncode == 0)

better: |
  import subprocess

  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.post("/probe")
  def probe():
      remote = request.form["remote"]
      done = subprocess.run(["git", "ls-remote", "--", remote, "HEAD"])
      return jsonify(reachable=done.returncode == 0)
safe_without: [["^-"]]
