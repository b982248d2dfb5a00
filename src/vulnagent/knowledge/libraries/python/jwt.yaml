library: PyJWT and python-jose

aliases:
  jwt.{api_jwt,PyJWT}: jwt

rows:
  - call: [jwt.encode, jose.jwt.encode, jose.jws.sign]
    sink: {hardcoded-credential: 1|key}
  - call: [jwt.encode, jose.jwt.encode]
    when: {2|algorithm: {matches: "(?i)^none$"}}
    misuse: jwt-check-off
    note: the token is not signed
  - call: &decode [jwt.decode, jwt.decode_complete, jose.jwt.decode]
    unless: {"3|options[verify_signature]": false, verify: false}
    source: identity
    roles: verifies
    sink: {hardcoded-credential: 1|key}
  - call: *decode
    when: {"3|options[verify_signature]": false}
    misuse: jwt-check-off
    note: the token's signature is not checked
    flow: part
    marks: structured
  - call: *decode
    when: {verify: false}
    misuse: jwt-check-off
    note: the token's signature is not checked
    flow: part
    marks: structured
  - call: *decode
    when: {2|algorithms: {contains: [none, None]}}
    misuse: jwt-check-off
    note: a token with no signature is accepted
  - call: *decode
    when: {"3|options[verify_exp]": false}
    unless: {"3|options[verify_signature]": false}
    misuse: jwt-check-off
    note: an expired token is accepted
  - call: jose.{jwt,jws}.get_unverified_claims
    misuse: jwt-check-off
    note: the claims are read without a check of the signature
    marks: structured
  - call: jose.jws.verify
    roles: verifies
