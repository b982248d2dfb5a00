library: Connexion

aliases:
  connexion.FlaskApp: connexion.App
  connexion.request: flask.Request
  connexion.App.app: flask.Flask

extends:
  connexion.App: flask.Flask

styles:
  # No call registers these handlers: an OpenAPI document names them.
  connexion:
    others: input
    structured: true
    responds: web.<json>

rows:
  - call: connexion.problem
    roles: rejects
    sink: {response: [1|title, 2|detail]}
  - call: connexion.exceptions.{ProblemException,OAuthProblem,Unauthorized,Forbidden}
    roles: rejects
