archive-traversal: Extract with `ZipArchive::extractTo`, or keep only each member's `basename`.
autoescape-off: Leave Twig's `autoescape` on, and use `raw` only on trusted markup.
code-injection: Parse the input as data with `json_decode`, or look it up in a fixed table.
command-injection: Give `proc_open` an array of arguments, or pass each value through `escapeshellarg`.
cookie-not-httponly: Set the cookie with `'httponly' => true`.
cookie-not-secure: Set the cookie with `'secure' => true`.
debug-mode: Leave `display_errors` and debugging off in the code, and turn them on in your own `php.ini` or environment.
fast-password-hash: Hash passwords with `password_hash`, and check them with `password_verify`.
ldap-injection: Escape each value with `ldap_escape($value, '', LDAP_ESCAPE_FILTER)` before it goes into the filter.
nosql-injection: Cast each value, as in `(string) $value`, before it goes into the query.
path-traversal: Keep only the `basename`, or take the `realpath` and check that it starts with the folder and a slash.
plaintext-password: Store only the result of `password_hash`.
predictable-value: Draw the value from `random_bytes` or `random_int`.
regex-injection: Pass the input through `preg_quote`, or use `str_contains`.
sql-injection: Prepare a constant statement and bind the values. Escaping is a defence only between quotes.
unsafe-deserialization: Use `json_decode`, or pass `['allowed_classes' => false]` to `unserialize`.
weak-hash: Use `password_hash` for a password, and `hash('sha256', …)` for anything else that must not be forged.
xpath-injection: Keep the expression constant, and compare the values in PHP.
xss: Print it through `htmlspecialchars` or the template's own escaping, quote every attribute, and use `json_encode` inside scripts.
xxe: Leave out `LIBXML_NOENT` and `LIBXML_DTDLOAD`, and leave `substituteEntities` off.
