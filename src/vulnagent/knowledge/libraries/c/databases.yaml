library: SQLite, MySQL and PostgreSQL
language: c

rows:
  - {call: libc.sqlite3_exec, sink: {sql-injection: 1}, memory: {changes: [3, 4]}}
  - {call: libc.sqlite3_get_table, sink: {sql-injection: 1}, memory: {changes: [2, 3, 4, 5]}}
  - {call: "libc.{sqlite3_prepare,sqlite3_prepare_v2}", sink: {sql-injection: 1}, memory: {changes: [3, 4]}}
  - {call: libc.sqlite3_prepare_v3, sink: {sql-injection: 1}, memory: {changes: [4, 5]}}
  - {call: libc.sqlite3_key, sink: {hardcoded-credential: 1}}
  - {call: "libc.{mysql_query,mysql_real_query,mysql_stmt_prepare}", sink: {sql-injection: 1}}
  - {call: libc.mysql_real_connect, sink: {hardcoded-credential: 3}}
  - {call: libc.mysql_real_escape_string, sanitises: sql-injection, memory: {does: derive, to: 1, from: 2}}
  - {call: "libc.{PQexec,PQexecParams,PQsendQuery}", sink: {sql-injection: 1}}
  - {call: libc.PQprepare, sink: {sql-injection: 2}}
  - {call: libc.PQsetdbLogin, sink: {hardcoded-credential: 6}}
  - {call: "libc.{PQescapeLiteral,PQescapeIdentifier}", sanitises: sql-injection, memory: {does: derive, from: 1}}
  - {call: libc.SQLExecDirect, sink: {sql-injection: 1}}
  - {call: libc.sqlite3_mprintf, memory: {does: format, format: 0, family: sqlite, fails: true}}
  - {call: libc.sqlite3_snprintf, memory: {does: format, count: 0, to: 1, format: 2}}
  - {call: libc.sqlite3_free, memory: {does: release, from: 0, family: sqlite}}
