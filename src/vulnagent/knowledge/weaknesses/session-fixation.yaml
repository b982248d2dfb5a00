rule: session-fixation
title: Session that survives a login
cwe: 384
severity: medium

what: A session keeps its id when its user logs in. Only a language model reports this.
why: Whoever planted or saw the id beforehand is now logged in too.
advice: Start a new session, with a new id, at each login.

bad: |
  def log_in(request, user):
      sessions[request.cookies["session"]] = user
      return request.cookies["session"]

better: |
  def log_in(request, user):
      sessions.pop(request.cookies["session"], None)
      fresh = secrets.token_urlsafe()
      sessions[fresh] = user
      return fresh
