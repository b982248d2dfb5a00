library: Flask-CORS and Quart-CORS

rows:
  # With no origins named, every origin is allowed.
  - call: &cors ["flask_cors.{CORS,cross_origin}", flask_cors.CORS.init_app]
    when: {supports_credentials: true}
    unless: {origins: {given: true}, resources: {given: true}}
    misuse: permissive-cors
    note: every origin may send requests with the user's cookies
  - call: *cors
    when: {origins: "*"}
    misuse: permissive-cors
    note: every origin may read the responses
  - call: *cors
    when: {origins: {contains: "*"}}
    misuse: permissive-cors
    note: every origin may read the responses
  - call: *cors
    when: {"resources[/*][origins]": "*"}
    misuse: permissive-cors
    note: every origin may read the responses
  - call: *cors
    when: {"resources[/api/*][origins]": "*"}
    misuse: permissive-cors
    note: every origin may read the responses
  - call: quart_cors.{cors,route_cors}
    when: {allow_origin: "*"}
    misuse: permissive-cors
    note: every origin may read the responses
  - call: quart_cors.cors
    effect: first
