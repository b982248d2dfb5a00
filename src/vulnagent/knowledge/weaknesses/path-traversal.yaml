rule: path-traversal
title: Path traversal
cwe: 22
severity: high
sources: [remote]
reaches: a file path
metacharacters: "/\\"
sinks: [probe, file-or-address]
safe_without: [["/"], [".."]]

what: Input decides which file is read, written or removed.
why: >-
  `..` climbs out of the intended folder, and joining an absolute path discards the folder altogether.
advice: Resolve the path and check it with `is_relative_to`, or keep only the file's base name.
advice_in:
  c: &c Resolve the path with `realpath` and check that it starts with the folder and a slash, or refuse `/` and `..`.
  cpp: *c

bad: |
  import os

  from flask import Flask, request, send_file

  app = Flask(__name__)


  @app.get("/manual")
  def manual():
      name = request.args["name"]
      return send_file(os.path.join("/srv/manuals", name))

better: |
  import os

  from flask import Flask, request, send_file

  app = Flask(__name__)


  @app.get("/manual")
  def manual():
      name = os.path.basename(request.args["name"])
      return send_file(os.path.join("/srv/manuals", name))
