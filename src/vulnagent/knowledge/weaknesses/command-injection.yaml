rule: command-injection
title: Command injection
cwe: 78
severity: critical
sources: [remote]
reaches: a system command
metacharacters: ";&|`$()<>'\"\\ \t\n"
safe_without: [["'"]]

what: Input becomes part of a shell command, or chooses the program to run.
why: >-
  The shell reads `;`, `|` and `$(...)` in the input as further commands, and runs them with the server's
  rights.
advice: Pass a list of arguments to a fixed program, with no shell.
advice_in:
  c: &c Run a fixed program with `execv` or `posix_spawn`, and pass the input as one argument.
  cpp: *c

bad: |
  import subprocess

  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.post("/search")
  def search():
      word = request.form["word"]
      done = subprocess.run(f"grep -q -- {word} words.txt", shell=True)
      return jsonify(found=done.returncode == 0)

better: |
  import subprocess

  from flask import Flask, jsonify, request

  app = Flask(__name__)


  @app.post("/search")
  def search():
      word = request.form["word"]
      done = subprocess.run(["grep", "-q", "--", word, "words.txt"])
      return jsonify(found=done.returncode == 0)
