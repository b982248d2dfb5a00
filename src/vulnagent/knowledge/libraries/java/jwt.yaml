library: JJWT, java-jwt and Nimbus
language: java

aliases:
  io.jsonwebtoken.JwtParserBuilder: io.jsonwebtoken.JwtParser

rows:
  - {call: io.jsonwebtoken.Jwts.builder, returns: io.jsonwebtoken.JwtBuilder}
  - call:
      - io.jsonwebtoken.JwtBuilder.{claim,claims,addClaims,setClaims,subject,issuer,issuedAt,expiration,id,signWith}
      - io.jsonwebtoken.JwtBuilder.set{Subject,Issuer,IssuedAt,Expiration,Id,Audience,Header,HeaderParam,NotBefore}
    returns: self
    flow: none
  - {call: io.jsonwebtoken.JwtBuilder.signWith, sink: {hardcoded-credential: 1}}
  - {call: "io.jsonwebtoken.Jwts.{parser,parserBuilder}", returns: io.jsonwebtoken.JwtParser}
  - call: io.jsonwebtoken.JwtParser.{setSigningKey,setSigningKeyResolver,verifyWith,build,requireIssuer,requireAudience}
    returns: self
    flow: none
  - {call: [io.jsonwebtoken.JwtParser.setSigningKey, io.jsonwebtoken.security.Keys.hmacShaKeyFor], sink: {hardcoded-credential: 0}}
  - {call: "io.jsonwebtoken.JwtParser.{parseClaimsJws,parseSignedClaims}", source: identity, roles: verifies}
  - call: io.jsonwebtoken.JwtParser.{parse,parseClaimsJwt,parsePlaintextJwt,parseUnsecuredClaims}
    misuse: jwt-check-off
    note: a token with no signature is accepted

  - {call: "com.auth0.jwt.algorithms.Algorithm.HMAC{256,384,512}", sink: {hardcoded-credential: 0}}
  - {call: com.auth0.jwt.algorithms.Algorithm.none, misuse: jwt-check-off, note: the token is not signed}
  - {call: com.auth0.jwt.JWT.require, returns: com.auth0.jwt.JWTVerifier}
  - {call: "com.auth0.jwt.JWTVerifier.{build,withIssuer,withAudience,withClaim,acceptLeeway}", returns: self, flow: none}
  - {call: "com.auth0.jwt.{,interfaces.}JWTVerifier.verify", source: identity, roles: verifies}
  - {call: com.auth0.jwt.JWT.decode, misuse: jwt-check-off, note: the claims are read without a check of the signature}
  - {call: com.nimbusds.jwt.PlainJWT.parse, misuse: jwt-check-off, note: a token with no signature is accepted}
  - {call: "com.nimbusds.jose.crypto.MAC{Signer,Verifier}", sink: {hardcoded-credential: 0}}
  - {call: com.nimbusds.jwt.SignedJWT.verify, roles: verifies, flow: none}
