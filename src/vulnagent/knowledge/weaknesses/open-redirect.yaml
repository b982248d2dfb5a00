rule: open-redirect
title: Open redirect
cwe: 601
severity: medium
sources: [remote]
reaches: the target of a redirect
metacharacters: "/\\:.@"

what: Input decides the site that a redirect leads to.
why: >-
  A link to your site can then deliver its reader, and any token in the URL, to someone else's. A leading
  slash is no proof: `//host` leaves the site too.
advice: Redirect to a fixed path, or check the target against a list of allowed ones.

bad: |
  from flask import Flask, redirect, request

  app = Flask(__name__)


  @app.get("/continue")
  def resume():
      target = request.args["next"]
      return redirect(target)

better: |
  from flask import Flask, abort, redirect, request

  app = Flask(__name__)


  @app.get("/continue")
  def resume():
      target = request.args["next"]
      if target not in ("/", "/basket"):
          abort(400)
      return redirect(target)
safe_without: [["^//", "^scheme"], ["^//", ":"]]
