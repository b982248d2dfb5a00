rule: missing-authorisation
title: Missing authorisation check
cwe: 862
severity: high

what: >-
  An action that is meant for some users is open to everyone who has logged in. Only a language model reports this.
why: Any account, even one that was made a minute ago, gets the rights of the most trusted.
advice: Check the caller's role or permission on the server before the action.

bad: |
  @app.post("/users/<int:number>/promote")
  @login_required
  def promote(number):
      db.get_or_404(User, number).role = "admin"
      db.session.commit()

better: |
  @app.post("/users/<int:number>/promote")
  @login_required
  def promote(number):
      if current_user.role != "admin":
          abort(403)
      db.get_or_404(User, number).role = "admin"
      db.session.commit()
