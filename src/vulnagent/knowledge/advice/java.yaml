archive-traversal: Resolve each entry against the folder, `normalize` it, and check it with `Path.startsWith`.
check-then-use: Create the file with `Files.createFile` or `Files.createTempFile`, which fail if it exists.
code-injection: Parse the input as data, or look it up in a fixed table.
command-injection: Give `ProcessBuilder` a fixed program and separate arguments, with no shell.
cookie-not-httponly: Call `setHttpOnly(true)` on the cookie.
cookie-not-secure: Call `setSecure(true)` on the cookie.
jwt-check-off: Read the token with a call that requires a signature, such as `parseSignedClaims` or `JWTVerifier.verify`.
ldap-injection: Write `{0}` in the filter and pass the values as its arguments, or escape them with `LdapEncoder`.
nosql-injection: Build the query with `Filters` or `Criteria`, and never from text.
path-traversal: Resolve the path, `normalize` it and check it with `Path.startsWith`, or keep only the file's name.
predictable-value: Draw the value from `SecureRandom`.
regex-injection: Pass the input through `Pattern.quote`, or use a plain substring test.
sql-injection: Keep the statement constant and bind the values, with `?` in JDBC, `:name` in JPA or `#{name}` in MyBatis.
tls-check-off: Keep the default checks, and put your own certificate authority in a trust store if the server uses one.
unsafe-deserialization: Use a format that holds only data, such as JSON, or allow only the classes that you expect.
weak-cipher: Use `AES/GCM/NoPadding`, with a fresh nonce for each message.
weak-hash: Use SHA-256.
xpath-injection: Keep the expression constant and supply the values through an `XPathVariableResolver`.
xss: Escape the value for its place in the page, as with OWASP's `Encode.forHtml`, or send it as JSON.
xxe: Turn on the parser's `disallow-doctype-decl` feature or, for StAX, turn off `SUPPORT_DTD`.
