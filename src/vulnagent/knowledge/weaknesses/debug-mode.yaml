rule: debug-mode
title: Debug mode
cwe: 489
severity: medium

what: The application is started or configured with debugging on.
why: Error pages then show source code and settings, and Flask's debugger offers a console on the server.
advice: Leave debugging off in the code, and turn it on from the environment when you develop.

bad: |
  from flask import Flask

  app = Flask(__name__)
  app.run(host="0.0.0.0", debug=True)

better: |
  from flask import Flask

  app = Flask(__name__)
  app.run(host="0.0.0.0")
