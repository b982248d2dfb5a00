rule: archive-traversal
title: Unsafe archive extraction
cwe: 22
severity: high

what: A tar archive is unpacked with no check on where its members go.
why: A member named `../x`, or a link, writes outside the target folder and can replace code or keys.
advice: Extract with `filter="data"`.

bad: |
  import tarfile

  from flask import Flask, request

  app = Flask(__name__)


  @app.post("/theme")
  def theme():
      with tarfile.open(fileobj=request.files["theme"].stream) as archive:
          archive.extractall("/srv/themes")
      return "Installed"

better: |
  import tarfile

  from flask import Flask, request

  app = Flask(__name__)


  @app.post("/theme")
  def theme():
      with tarfile.open(fileobj=request.files["theme"].stream) as archive:
          archive.extractall("/srv/themes", filter="data")
      return "Installed"
reaches: a file path
