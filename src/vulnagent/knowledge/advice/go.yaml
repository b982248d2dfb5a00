archive-link: Skip members that are links, check each target with `filepath.IsLocal`, or write through an `os.Root`.
archive-traversal: Check each member's name with `filepath.IsLocal`, or write through an `os.Root`.
catastrophic-regex: Use the standard `regexp`, which takes linear time, or set `MatchTimeout`.
check-then-use: Do the operation in one step that fails by itself, such as `os.OpenFile` with `O_EXCL`, or hold a lock from the check to the use.
code-injection: Keep the script constant and hand the input to it as a value.
command-injection: Give `exec.Command` a fixed program and separate arguments, with no shell.
cookie-not-httponly: Set `HttpOnly` on the cookie.
cookie-not-secure: Set `Secure` on the cookie.
csrf-off: Leave the protection on. For a WebSocket, compare `Origin` with your own hosts, as the default check does.
jwt-check-off: Parse with the key, and name the algorithms with `jwt.WithValidMethods`.
ldap-injection: Escape each value with `ldap.EscapeFilter` before it goes into the filter.
mass-assignment: Bind to a struct that has only the fields that may be set, and copy those.
nosql-injection: Decode into fields of a fixed type, such as `string`, and build the filter from those.
path-traversal: Open the file through an `os.Root`, check the name with `filepath.IsLocal`, or keep only `filepath.Base` of it.
predictable-value: Draw the value from `crypto/rand`.
regex-injection: Pass the input through `regexp2.Escape`, or use `strings.Contains`.
swallowed-check: Put `return` after the refusal.
tls-check-off: Leave verification on, and put your own authority in `RootCAs`, or the host's key in `ssh.FixedHostKey`.
unlocked-update: Hold one `sync.Mutex` from the read to the write, or use `sync/atomic`.
use-after-close: Move the use before the close, or close with `defer`.
weak-hash: Use `crypto/sha256`, or `bcrypt` for a password.
xpath-injection: Keep the expression constant and compare the values in code, or allow only letters and digits.
xss: Write the page with `html/template`, and pass the value as a plain `string`, never as `template.HTML`.
xxe: Leave out the option that resolves entities, or use `encoding/xml`.
