library: GORM
language: go

aliases:
  gorm.io/gorm: gorm
  github.com/jinzhu/gorm: gorm
  gorm.io/gorm/clause: gorm.clause

rows:
  - {call: gorm.Open, returns: gorm.DB, flow: none}
  - call: ["gorm.io/driver/{mysql,postgres,sqlserver}.Open"]
    when: {0: &login {matches: '(?i)\bpassword=[^\s;&\x00]|^(\w+://)?[^/:@\s]+:[^/@\x00]+@'}}
    misuse: hardcoded-credential
  - {call: gorm.Open, when: {1: *login}, misuse: hardcoded-credential}
  - call:
      - gorm.DB.{Model,Table,Where,Or,Not,Select,Omit,Distinct,Joins,InnerJoins,Group,Having,Order,Limit,Offset}
      - gorm.DB.{Preload,Scopes,Unscoped,Clauses,Session,WithContext,Debug,Begin,Commit,Rollback,Raw,Exec,Count}
      - gorm.DB.{First,Last,Take,Find,Scan,Pluck,FirstOrCreate,FirstOrInit,Attrs,Assign,Set}
      - gorm.DB.{Create,Save,Update,Updates,UpdateColumn,UpdateColumns,Delete}
    returns: gorm.DB
    flow: none
  - {call: gorm.DB.DB, returns: sql.DB}
  - {call: "gorm.DB.{Row,Rows}", returns: sql.Rows, source: stored}
  - {call: gorm.DB.Transaction, callback: {function: 0, arguments: self}, roles: locks}
  - {read: gorm.DB.Error, source: error}
  - {call: gorm.DB.Model, keep: {owner: 0}}

  # Text is taken as SQL. The values of a struct or a map become parameters.
  - call: [&clauses "gorm.DB.{Where,Or,Not,Having}", "gorm.DB.{Raw,Exec,Table,Joins,InnerJoins,Group,Pluck}", gorm.Expr]
    unless: {0: &record {is: [project, dict, gorm.DB, "gorm.clause.*"]}}
    sink: {sql-injection: "0[top]"}
  - {call: "gorm.DB.{Order,Select,Distinct}", unless: {0: *record}, sink: {sql-injection: 0}}
  - {call: gorm.clause.Expr, sink: {sql-injection: SQL}, about: SQL}
  - call: &inline gorm.DB.{First,Last,Take,Find,Delete,FirstOrCreate,FirstOrInit}
    unless: {1: *record}
    sink: {sql-injection: "1[top]"}
    about: 1
  - {call: "gorm.DB.{First,Last,Take,Find,Scan,FirstOrCreate}", effect: fill, into: 0, source: stored, keep: {owner: 0}}
  - {call: "gorm.DB.{First,Last,Take,Delete}", sink: {idor: 1+}, keep: {owner: 0}}
  - {call: *clauses, when: {0: {matches: '(?i)^\W*(\w+\.)?(\w+_)?id\s*='}}, sink: {idor: 1+}}
  # With no `Model` before it, only the last call of the chain says what is looked up.
  - {call: *clauses, when: {0: {matches: '(?i)^\W*(\w+\.)?id\s*='}}, unless: {self#owner: {given: true}}, keep: {key: 1+}}
  - {call: "gorm.DB.{First,Last,Take,Find,Delete}", sink: {idor: self#key}, keep: {owner: 0}}
  - call: gorm.DB.{Raw,Exec}
    when: {0: {matches: '(?is)\bwhere\s+(\w+\.)?(\w+_)?id\s*='}}
    sink: {idor: 0+}

  - {call: "gorm.DB.{Create,Save,Updates,UpdateColumns}", sink: {storage: 0}, keep: {owner: 0}, roles: writes}
  - {call: "gorm.DB.{Update,UpdateColumn}", sink: {storage: 1, mass-assignment: "0[top]"}, roles: writes}
  - {call: "gorm.DB.{Create,Updates,UpdateColumns}", when: {0: {is: dict}}, sink: {mass-assignment: "0[keys]"}}
  - {call: gorm.DB.Delete, roles: writes}
  - {call: gorm.DB.Exec, when: {0: {matches: '(?i)^\W*(insert|update|delete)\b'}}, sink: {storage: 1+}, roles: writes}
  - {call: gorm.DB.Begin, roles: locks}
