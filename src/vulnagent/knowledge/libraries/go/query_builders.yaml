library: XORM, Bun, go-pg, Squirrel, go-sqlbuilder, Beego's ORM, gocql and Neo4j
language: go

aliases:
  "{xorm.io/xorm,github.com/go-xorm/xorm}": xorm
  xorm.{Engine,EngineGroup,Interface}: xorm.Session
  xorm.io/builder: builder
  github.com/uptrace/bun: bun
  github.com/go-pg/pg{,/v9,/v10}: bun
  bun.{IDB,Tx,Query,SelectQuery,InsertQuery,UpdateQuery,DeleteQuery}: bun.DB
  github.com/Masterminds/squirrel: squirrel
  squirrel.{Select,Update,Delete,Insert,Statement}Builder: squirrel
  "{github.com/astaxie/beego,github.com/beego/beego/v2/client}/orm": orm
  github.com/huandu/go-sqlbuilder: sqlbuilder
  github.com/gocql/gocql: gocql
  github.com/neo4j/neo4j-go-driver{,/v4,/v5}/neo4j: neo4j

rows:
  - call:
      - xorm.NewEngine
      - xorm.Session.{NewSession,Context,Table,ID,Where,And,Or,In,NotIn,Join,Select,Cols,OrderBy,GroupBy,Having}
      - xorm.Session.{Asc,Desc,Limit,SQL,Distinct,Alias}
    returns: xorm.Session
    flow: none
  - call: xorm.Session.{Where,And,Or,Select,OrderBy,GroupBy,Having,SQL,Exec,Query,QueryString,QueryInterface}
    unless: {0: &record {is: [project, dict, "squirrel.*", "builder.*"]}}
    sink: {sql-injection: "0[top]"}
  - {call: xorm.Session.Join, sink: {sql-injection: "2[top]"}, about: 2}
  - {call: "xorm.Session.{Get,Find}", effect: fill, into: 0, source: stored, keep: {owner: 0}}
  - {call: "xorm.Session.{Insert,InsertOne,Update}", sink: {storage: 0}, keep: {owner: 0}, roles: writes}
  - {call: xorm.Session.Delete, roles: writes, flow: none}

  - call:
      - bun.{NewDB,Connect}
      - bun.DB.{NewSelect,NewInsert,NewUpdate,NewDelete,NewRaw,Model,Table,Column,Relation,Order,Limit,Offset}
      - &fragments bun.DB.{Where,WhereOr,Having,Join,JoinOn,Set,ColumnExpr,TableExpr,OrderExpr,GroupExpr}
    returns: bun.DB
    flow: none
  - {call: [*fragments, "bun.DB.{NewRaw,Exec,Query,QueryRow}", "bun.{Safe,SafeQuery}"], sink: {sql-injection: "0[top]"}}
  - {call: "bun.DB.{Exec,Query,QueryRow}Context", sink: {sql-injection: "1[top]"}, about: 1}

  - call:
      - &parts squirrel.{Select,Update,Delete,Insert,From,Where,Having,Join,LeftJoin,Prefix,Suffix,Expr,Set}
      - &lists squirrel.{Columns,OrderBy,GroupBy}
      - squirrel.{Values,Limit,Offset,Distinct,PlaceholderFormat,RunWith,ToSql}
    returns: squirrel.SelectBuilder
    flow: none
  - {call: *parts, unless: {0: *record}, sink: {sql-injection: "0[top]"}}
  - {call: *lists, sink: {sql-injection: "*"}}
  # In a condition the keys are SQL, and the values become parameters.
  - call: "{squirrel,builder}.{Eq,NotEq,Neq,Like,NotLike,ILike,NotILike,Lt,LtOrEq,Lte,Gt,GtOrEq,Gte}.<literal>"
    sink: {sql-injection: "0[keys]"}
    returns: squirrel.Sqlizer
  - {call: ["squirrel.{And,Or,SetMap}", "builder.{And,Or,In,NotIn,Like,Between}"], returns: squirrel.SelectBuilder, flow: none}
  - {call: builder.Expr, sink: {sql-injection: 0}, returns: squirrel.Sqlizer}

  - {call: ["*.{ToSql,ToSQL}", "sqlbuilder.Builder.{Build,BuildWithFlavor}"], flow: none}
  - {call: "sqlbuilder{,.MySQL,.PostgreSQL,.SQLite}.New{Select,Insert,Update,Delete}Builder", returns: sqlbuilder.Builder}
  - {call: "sqlbuilder.Builder.{Assign,Equal,NotEqual,Like,In,NotIn,Var,Values,GreaterThan,LessThan}", flow: none}
  - {call: "sqlbuilder.Builder.{Select,From,Where,Having,OrderBy,GroupBy,Set,SQL}", sink: {sql-injection: "*"}, returns: self}

  - {call: "orm.NewOrm{,UsingDB}", returns: orm.Ormer}
  - {call: orm.Ormer.Raw, sink: {sql-injection: 0}}

  - {call: gocql.NewCluster.CreateSession, returns: gocql.Session}
  - {call: [gocql.Session.Query, "neo4j.{Session,Transaction}.Run"], sink: {sql-injection: 0}}
  - {call: "neo4j.{SessionWithContext,ManagedTransaction}.Run", sink: {sql-injection: 1}, about: 1}
  - {call: neo4j.ExecuteQuery, sink: {sql-injection: 2}, about: 2}
