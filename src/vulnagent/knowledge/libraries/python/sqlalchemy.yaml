library: SQLAlchemy, Flask-SQLAlchemy and SQLModel

aliases:
  sqlalchemy.{sql,future,schema,engine}: sqlalchemy
  sqlalchemy.expression: sqlalchemy
  sqlalchemy.orm.{session,query}: sqlalchemy.orm
  sqlalchemy.ext.declarative: sqlalchemy.orm
  sqlalchemy.ext.asyncio.AsyncSession: sqlalchemy.orm.Session
  sqlalchemy.ext.asyncio.AsyncConnection: sqlalchemy.Connection
  sqlalchemy.ext.asyncio.AsyncEngine: sqlalchemy.Engine
  sqlalchemy.ext.asyncio.async_sessionmaker: sqlalchemy.orm.sessionmaker
  sqlalchemy.ext.asyncio.create_async_engine: sqlalchemy.create_engine
  sqlmodel: sqlalchemy
  sqlmodel.Session: sqlalchemy.orm.Session
  sqlmodel.SQLModel: sqlalchemy.orm.DeclarativeBase
  sqlmodel.ext.asyncio.session.AsyncSession: sqlalchemy.orm.Session
  flask_sqlalchemy.SQLAlchemy.Model: sqlalchemy.orm.DeclarativeBase
  flask_sqlalchemy.SQLAlchemy.session: sqlalchemy.orm.Session
  flask_sqlalchemy.SQLAlchemy.engine: sqlalchemy.Engine

extends:
  flask_sqlalchemy.SQLAlchemy: sqlalchemy
  sqlalchemy.Engine: sqlalchemy.Connection
  sqlalchemy.orm.Session: sqlalchemy.Connection
  sqlalchemy.{Select,Result,Table}: sqlalchemy.orm.Query

rows:
  - call: sqlalchemy.{create_engine,engine_from_config}
    returns: sqlalchemy.Engine
    flow: none
  - call: sqlalchemy.create_engine
    when: {0|url: {matches: '://[^/:@]+:[^/@\x00]+@'}}
    misuse: hardcoded-credential
    note: the connection string holds a password
  - call: sqlalchemy.URL.create
    sink: {hardcoded-credential: 2|password}
  - call: sqlalchemy.Engine.{connect,begin}
    returns: sqlalchemy.Connection
  - call: sqlalchemy.orm.Session.connection
    returns: sqlalchemy.Connection
  - call: sqlalchemy.Engine.raw_connection
    returns: dbapi.Connection
  # A factory of sessions has the type of what it makes.
  - call: sqlalchemy.orm.{sessionmaker,scoped_session}
    returns: sqlalchemy.orm.Session
  - call: sqlalchemy.orm.declarative_base
    returns: sqlalchemy.orm.DeclarativeBase

  - call: sqlalchemy.{text,literal_column,DDL}
    sink: {sql-injection: 0|text|statement}
    keep: {sql: 0|text|statement}
    returns: sqlalchemy.TextClause
  - call: sqlalchemy.TextClause.{bindparams,columns,params}
    returns: self
    flow: none
  - call: &execute sqlalchemy.Connection.{execute,exec,exec_driver_sql,scalars,stream}
    sink: {sql-injection: "0|statement[top]"}
    keep: {owner: "0|statement#owner"}
    returns: sqlalchemy.Result
    elements: owner
    source: stored
  - call: sqlalchemy.Connection.scalar
    sink: {sql-injection: "0|statement[top]"}
    keep: {owner: "0|statement#owner"}
    returns: owner
    source: stored
  - call: *execute
    when: {0#sql: &changes {matches: '(?i)^\W*(insert|update|delete|replace|merge)\b'}}
    sink: {storage: 1|params|parameters}
    roles: writes
  - call: *execute
    when: {0: *changes}
    sink: {storage: 1|params|parameters}
    roles: writes
  - call: *execute
    when: {0#sql: {matches: '(?is)\bwhere\s+(\w+\.)?((\w+_)?id|user_?name)\s*='}}
    sink: {idor: 1|params|parameters}

  - call: sqlalchemy.orm.DeclarativeBase
    sink: {mass-assignment: "...", storage: "*"}
  - read: sqlalchemy.orm.DeclarativeBase.query
    returns: sqlalchemy.orm.Query
  - read: sqlalchemy.orm.DeclarativeBase.__table__
    returns: sqlalchemy.Table
  - call: sqlalchemy.orm.Session.query
    keep: {owner: 0}
    returns: sqlalchemy.orm.Query
    elements: owner
    source: stored
  - call: sqlalchemy.{select,insert,update,delete,dialects.postgresql.insert,dialects.sqlite.insert}
    keep: {owner: 0}
    returns: sqlalchemy.Select
    flow: none
  - call: ["sqlalchemy.orm.Session.{get,get_one}", flask_sqlalchemy.SQLAlchemy.get_or_404]
    keep: {owner: 0|entity}
    returns: owner
    source: stored
    sink: {idor: "*"}
  - call: flask_sqlalchemy.SQLAlchemy.{first_or_404,one_or_404}
    keep: {owner: "0|statement#owner"}
    returns: owner
    source: stored
  - call: sqlalchemy.orm.Session.{add,add_all,merge,delete,commit,bulk_save_objects}
    roles: writes
    flow: none

  - call:
      - sqlalchemy.orm.Query.{filter,filter_by,order_by,group_by,having,join,outerjoin,limit,offset,distinct}
      - sqlalchemy.orm.Query.{options,select_from,with_entities,with_for_update,union,params,from_statement}
      - sqlalchemy.Result.{scalars,unique}
    returns: sqlalchemy.orm.Query
    elements: owner
    source: stored
  - call:
      - sqlalchemy.orm.Query.where
      - sqlalchemy.Select.{values,returning,on_conflict_do_update,on_conflict_do_nothing,prefix_with,suffix_with}
      - sqlalchemy.Table.{select,insert,update,delete}
    returns: sqlalchemy.Select
    flow: none
  - call:
      - sqlalchemy.orm.Query.{get,get_or_404,first,first_or_404,one,one_or_none,one_or_404,scalar}
      - sqlalchemy.Result.{scalar_one,scalar_one_or_none,fetchone}
    returns: owner
    source: stored
  - call: [sqlalchemy.orm.Query.all, sqlalchemy.orm.Query.paginate, "sqlalchemy.Result.{fetchall,fetchmany,mappings}"]
    elements: owner
    source: stored
  - call: sqlalchemy.orm.Query.{count,exists}
    flow: none
  - call: sqlalchemy.orm.Query.{get,get_or_404,filter,filter_by,where}
    sink: {idor: "*"}
  - call: [sqlalchemy.orm.Query.update, sqlalchemy.Select.values]
    sink: {mass-assignment: ["...", "0|values[top]"], storage: "*"}
    roles: writes
  - call: sqlalchemy.orm.Query.delete
    roles: writes
    flow: none
  - call: sqlalchemy.orm.Query.with_for_update
    roles: locks
  - call: sqlalchemy.Select.{prefix_with,suffix_with}
    sink: {sql-injection: 0+}
  # Before version 1.3, plain text given here was taken as SQL.
  - call: sqlalchemy.orm.Query.{filter,having}
    when: {0: {matches: '(?i)[=<>]|\blike\b'}}
    sink: {sql-injection: 0}
