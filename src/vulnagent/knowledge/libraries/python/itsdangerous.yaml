library: ItsDangerous

aliases:
  itsdangerous.{url_safe,timed,serializer,signer}: itsdangerous
  itsdangerous.{Timed,URLSafe,URLSafeTimed,TimedJSONWebSignature}Serializer: itsdangerous.Serializer
  itsdangerous.TimestampSigner: itsdangerous.Signer

rows:
  - call: itsdangerous.{Serializer,Signer}
    sink: {hardcoded-credential: 0|secret_key}
  - call: [itsdangerous.Serializer.loads, itsdangerous.Signer.unsign]
    roles: verifies
    source: identity
  - call: itsdangerous.Signer.{validate,verify_signature}
    roles: verifies
    flow: none
  - call: [itsdangerous.Serializer.dumps, itsdangerous.Signer.sign]
    flow: none
