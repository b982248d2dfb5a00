archive-traversal: Resolve each member's path, and skip it unless it starts with the folder and `path.sep`.
autoescape-off: Turn escaping on, and mark only trusted markup as safe.
check-then-use: Open the file once, with the flag `wx` if it must be new, and handle the error.
code-injection: Parse the input as data, with `JSON.parse` or `Number`, or look it up in a fixed table.
command-injection: Run a fixed program with `execFile` or `spawn`, a list of arguments and no `shell` option.
cookie-not-httponly: "Set the cookie with `httpOnly: true`."
cookie-not-secure: "Set the cookie with `secure: true`."
debug-mode: Use it only when `NODE_ENV` is `development`.
ldap-injection: Build the filter from objects, such as `EqualityFilter`, or escape each value with `ldap-escape`.
nosql-injection: Convert each value with `String`, check its `typeof`, or wrap it in `$eq`. Keep input out of `$where`.
path-traversal: >-
  Resolve the path and check that it starts with the folder and `path.sep`, or keep only `path.basename` of the input.
predictable-value: Draw the value from `crypto.randomBytes`, `crypto.randomInt` or `crypto.randomUUID`.
regex-injection: Pass the input through `RegExp.escape` or `escape-string-regexp`, or use `includes`.
tls-check-off: Leave the check on. For a private authority, pass its certificate as `ca`.
unsafe-deserialization: Use a format that holds only data, and read it with `JSON.parse`.
weak-hash: Use SHA-256, and for passwords `scrypt`, bcrypt or Argon2.
xss: Render through a template with escaping on, or pass each value through `escape-html` and quote every attribute.
