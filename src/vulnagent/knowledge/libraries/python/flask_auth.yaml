library: Flask-Login, Flask-JWT-Extended, Flask-HTTPAuth, Flask-Security and Flask-Bcrypt

aliases:
  flask_login.utils: flask_login
  flask_user: flask_security
  flask_httpauth.HTTPTokenAuth: flask_httpauth.HTTPBasicAuth
  flask_httpauth.HTTPDigestAuth: flask_httpauth.HTTPBasicAuth
  flask_httpauth.MultiAuth: flask_httpauth.HTTPBasicAuth
  flask_bcrypt.Bcrypt: flask_bcrypt

styles:
  flask-credentials:
    others: input

settings:
  - names: JWT_COOKIE_SECURE
    value: false
    misuse: cookie-not-secure
    note: the token's cookie lacks the Secure flag
  - names: JWT_COOKIE_CSRF_PROTECT
    value: false
    misuse: csrf-off
    note: tokens in cookies are accepted without a CSRF check

rows:
  - read: ["{flask_login,flask_security,flask_jwt_extended}.current_user", flask_jwt.current_identity]
    source: identity
  - call:
      - flask_jwt_extended.{get_jwt_identity,get_jwt,get_jwt_claims,get_current_user,decode_token}
      - flask_httpauth.HTTPBasicAuth.{current_user,username}
    source: identity
  - call:
      - flask_login.{login_required,fresh_login_required}
      - flask_jwt_extended.{jwt_required,fresh_jwt_required,verify_jwt_in_request}
      - flask_jwt.jwt_required
      - flask_httpauth.HTTPBasicAuth.login_required
      - flask_security.{login_required,auth_required,auth_token_required,http_auth_required}
    unless: {optional: true}
    roles: authenticates
  - call: flask_security.{roles_required,roles_accepted,permissions_required,permissions_accepted}
    roles: authorises
  - call: flask_login.LoginManager.unauthorized
    roles: rejects
  - call: flask_httpauth.HTTPBasicAuth.{verify_password,verify_token,get_password}
    route: {style: flask-credentials, handler: 0, hook: true}
  - call: flask_jwt_extended.{create_access_token,create_refresh_token}
    flow: none
  - call: [flask_bcrypt.generate_password_hash, "flask_security.{hash_password,utils.hash_password}"]
    sink: {hardcoded-credential: 0|password}
  - call: [flask_bcrypt.check_password_hash, flask_jwt_extended.decode_token]
    roles: verifies
    flow: none
