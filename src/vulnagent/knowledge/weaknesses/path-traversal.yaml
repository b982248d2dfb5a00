rule: path-traversal
title: Path traversal
cwe: 22
severity: high
sources: [remote]
reaches: a file path
metacharacters: "/\\"
sinks: [probe]
safe_without: [["/"], [".."]]

what: Input decides which file is read, written or removed.
why: >-
  `..` climbs out of the intended folder, and joining an absolute path discards the folder altogether.
advice: Resolve the path and check it with `is_relative_to`, or keep only the file's base name.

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
