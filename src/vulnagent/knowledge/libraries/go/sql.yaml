library: database/sql, sqlx and pgx
language: go

aliases:
  database/sql: sql
  github.com/jmoiron/sqlx: sqlx
  github.com/jackc/pgx{,/v4,/v5}: pgx
  github.com/jackc/pgx/{v4,v5}/pgxpool: pgxpool
  github.com/georgysavva/scany{,/v2}/{pgxscan,sqlscan}: pgxscan
  github.com/lib/pq: pq
  sql.{Tx,Conn}: sql.DB
  sql.Row: sql.Rows
  sqlx.{DB,Tx,Conn,Ext,ExtContext,Queryer,Execer}: sql.DB
  sqlx.{Row,Rows}: sql.Rows
  sqlx.{Stmt,NamedStmt}: sql.Stmt
  pgx.{Row,Rows}: sql.Rows
  pgx.Tx: pgx.Conn
  pgxpool.{Pool,Conn,Tx}: pgx.Conn

rows:
  - {call: &open [sql.Open, "sqlx.{Open,MustOpen,Connect,MustConnect}"], returns: sql.DB, flow: none}
  - {call: ["sqlx.{ConnectContext,NewDb}", sql.OpenDB], returns: sql.DB, flow: none}
  - {call: &connect [pgx.Connect, "pgxpool.{New,Connect}"], returns: pgx.Conn, flow: none}
  - {call: [pgx.ConnectConfig, "pgxpool.{NewWithConfig,ConnectConfig}"], returns: pgx.Conn, flow: none}
  - call: *open
    when: {1: &login {matches: '(?i)\bpassword=[^\s;&\x00]|^(\w+://)?[^/:@\s]+:[^/@\x00]+@'}}
    misuse: hardcoded-credential
  - {call: *connect, when: {1: *login}, misuse: hardcoded-credential}
  - {call: "sql.DB.{Begin,BeginTx,Beginx,BeginTxx,MustBegin,MustBeginTx}", returns: sql.DB, flow: none, roles: locks}
  - {call: "sql.DB.{Conn,Connx,Unsafe}", returns: sql.DB, flow: none}
  - {read: "sql.DB.{DB,Tx}", returns: sql.DB}
  - {call: "pgx.Conn.{Begin,BeginTx,Acquire}", returns: pgx.Conn, flow: none}

  # The statement comes first, or after a context or a destination, or after both.
  - call: &first
      - sql.DB.{Query,QueryRow,Exec,Queryx,QueryRowx,MustExec,NamedExec,NamedQuery}
    sink: {sql-injection: 0}
    source: stored
    returns: sql.Rows
    keep: {query: 0}
  - {call: *first, when: {0: &changes {matches: '(?i)^\W*(insert|update|delete|replace|merge)\b'}}, sink: {storage: 1+}, roles: writes}
  - {call: *first, when: {0: &by-key {matches: '(?is)^(?!.*\bfrom\s+\w*sessions?\b).*\bwhere\s+(\w+\.)?((\w+_)?u?id|user_?name)\s*='}}, sink: {idor: 0+}}
  - call: &second
      - sql.DB.{Query,QueryRow,Exec,Queryx,QueryRowx,MustExec,NamedExec,NamedQuery}Context
      - sql.DB.{Get,Select}
      - sqlx.{NamedExec,NamedQuery,MustExec}
      - pgx.Conn.{Query,QueryRow,Exec}
    sink: {sql-injection: 1}
    about: 1
    source: stored
    returns: sql.Rows
    keep: {query: 1}
  - {call: *second, when: {1: *changes}, about: 1, sink: {storage: 2+}, roles: writes}
  - {call: *second, when: {1: *by-key}, about: 1, sink: {idor: 1+}}
  - call: &third ["sql.DB.{Get,Select}Context", "sqlx.{Get,Select,NamedExecContext,NamedQueryContext,MustExecContext}"]
    sink: {sql-injection: 2}
    about: 2
    source: stored
  - {call: *third, when: {2: *by-key}, about: 2, sink: {idor: 2+}}
  - {call: &fourth ["sqlx.{Get,Select}Context", "pgxscan.{Get,Select}"], sink: {sql-injection: 3}, about: 3}
  - {call: "sql.DB.{Get,Select}", effect: fill, into: 0, source: stored, about: 1}
  - {call: ["sql.DB.{Get,Select}Context", "sqlx.{Get,Select}"], effect: fill, into: 1, source: stored, about: 2}
  - {call: *fourth, effect: fill, into: 2, source: stored, about: 3}

  - {call: "sql.DB.{Prepare,Preparex,PrepareNamed}", sink: {sql-injection: 0}, returns: sql.Stmt, keep: {query: 0}}
  - call: sql.DB.{Prepare,Preparex,PrepareNamed}Context
    sink: {sql-injection: 1}
    about: 1
    returns: sql.Stmt
    keep: {query: 1}
  - {call: pgx.Conn.Prepare, sink: {sql-injection: 2}, about: 2}
  - {call: pgx.Batch.Queue, sink: {sql-injection: 0}}
  - call: &prepared sql.Stmt.{Query,QueryRow,Exec,Queryx,QueryRowx,MustExec}{,Context}
    source: stored
    returns: sql.Rows
  - {call: *prepared, when: {self#query: *changes}, about: self#query, sink: {storage: "*"}, roles: writes}
  - {call: *prepared, when: {self#query: *by-key}, about: self#query, sink: {idor: "*"}}

  - {call: "sql.Rows.{Scan,StructScan,MapScan}", effect: fill, into: 0+, source: stored}
  - {read: "sql.Rows.<1>", source: error}
  - {call: "sql.Rows.{Next,Close,Err,Columns,LastInsertId,RowsAffected}", flow: none}
  - {call: [sql.DB.Rebind, sqlx.In, sqlx.Named], effect: first}
  - {call: ["pq.Quote{Identifier,Literal}", pgx.Identifier.Sanitize], flow: whole, sanitises: sql-injection}

  # Projects often reach the database through an interface of their own. The text must then look like SQL.
  - call: "*.{Query,QueryRow,Exec,Prepare,Queryx,QueryRowx,MustExec,Raw}"
    when:
      0: &statement
        matches: >-
          (?isx)^\W*(select\s|insert\s+(or\s+\w+\s+|ignore\s+)?into\s|replace\s+into\s|update\s.+\sset\s
          |delete\s+from\s|(create|drop|alter|truncate)\s+(table|database|index|view|user|schema)\s
          |with\s.+\sas\s*\()
    sink: {sql-injection: 0}
    source: stored
    returns: sql.Rows
    keep: {query: 0}
  - call: "*.{Query,QueryRow,Exec,Prepare}{,Context}"
    when: {1: *statement}
    about: 1
    sink: {sql-injection: 1}
    source: stored
    returns: sql.Rows
    keep: {query: 1}
