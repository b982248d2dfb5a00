library: golang-jwt and go-jose
language: go

aliases:
  github.com/golang-jwt/jwt{,/v4,/v5}: jwt
  github.com/{dgrijalva,form3tech-oss}/jwt-go{,/v4}: jwt
  "{gopkg.in/square/go-jose.v2,github.com/go-jose/go-jose/v3,github.com/go-jose/go-jose/v4}/jwt": jose

rows:
  - {call: "jwt.{New,NewWithClaims}", returns: jwt.Token, flow: none}
  - {call: "jwt.{New,NewWithClaims}", when: {0: {is: jwt.SigningMethodNone}}, misuse: jwt-check-off, note: the token is not signed}
  - {call: jwt.Token.SignedString, sink: {hardcoded-credential: 0}}
  - {call: jwt.NewParser, returns: jwt.Parser}
  - {call: "jwt{,.Parser}.{Parse,ParseWithClaims}", source: identity, roles: verifies, sink: {hardcoded-credential: "1+[()][0]"}}
  - {call: "jwt{,.Parser}.ParseWithClaims", effect: fill, into: 1, source: identity}
  - call: "jwt{,.Parser}.{Parse,ParseWithClaims}"
    when: {"1+[()][0]": {is: jwt.UnsafeAllowNoneSignatureType}}
    misuse: jwt-check-off
    note: a token with no signature is accepted
  - {call: "jwt{,.Parser}.Parse", when: {1: null}, misuse: jwt-check-off, note: there is no key to check the signature with}
  - call: [jwt.Parser.ParseUnverified, jose.JSONWebToken.UnsafeClaimsWithoutVerification]
    misuse: jwt-check-off
    note: the claims are read without a check of the signature
    marks: structured
  - {call: jwt.WithoutClaimsValidation, misuse: jwt-check-off, note: an expired token is accepted}
  - {call: jwt.Parser, when: {SkipClaimsValidation: true}, misuse: jwt-check-off, note: an expired token is accepted}
  - {call: jose.ParseSigned, returns: jose.JSONWebToken}
  - {call: jose.JSONWebToken.Claims, effect: fill, into: 1+, source: identity, roles: verifies}
