library: DB-API drivers

aliases:
  sqlite3.dbapi2: sqlite3
  cx_Oracle: oracledb
  "{sqlite3,aiosqlite,psycopg,pyodbc,oracledb}.Connection": dbapi.Connection
  "{sqlite3,aiosqlite,psycopg,pyodbc,oracledb}.Cursor": dbapi.Cursor
  psycopg.AsyncConnection: dbapi.Connection
  psycopg.AsyncCursor: dbapi.Cursor
  psycopg2.extensions.connection: dbapi.Connection
  psycopg2.extensions.cursor: dbapi.Cursor
  psycopg2.sql: psycopg.sql
  flask_mysqldb.MySQL.connection: dbapi.Connection

rows:
  - call: &connect
      - "{sqlite3,aiosqlite,psycopg,psycopg2,aiopg,pg8000,pg8000.dbapi,duckdb,pyodbc,pymssql,oracledb}.connect"
      - "{pymysql,MySQLdb,mysql.connector,mariadb,aiomysql,snowflake.connector,dbapi.Connection}.connect"
      - "{pymysql,pymysql.connections,MySQLdb.connections}.Connection"
      - mysql.connector.MySQLConnection
      - flaskext.mysql.MySQL.{connect,get_db}
    returns: dbapi.Connection
    sink: {hardcoded-credential: password|passwd|pwd}
  - call: *connect
    when: {0|dsn|conninfo: &login {matches: '(?i)\b(password|pwd)=[^\s;\x00]|://[^/:@]+:[^/@\x00]+@'}}
    misuse: hardcoded-credential
    note: the connection string holds a password
  - call: "{MySQLdb,pymysql}.connect"
    sink: {hardcoded-credential: 2}
  - call: &pool
      - "{aiopg,aiomysql,oracledb}.create_pool"
      - psycopg2.pool.{Simple,Threaded}ConnectionPool
      - psycopg_pool.{,Async}ConnectionPool
      - mysql.connector.pooling.MySQLConnectionPool
    returns: dbapi.Pool
    sink: {hardcoded-credential: password}
  - call: *pool
    when: {0|dsn|conninfo: *login}
    misuse: hardcoded-credential
    note: the connection string holds a password
  - call: dbapi.Pool.{acquire,getconn,connection,get_connection}
    returns: dbapi.Connection
  - call: [dbapi.Connection.cursor, dbapi.Pool.cursor, "*.cursor"]
    returns: dbapi.Cursor
    flow: none

  - call: &execute
      - dbapi.{Connection,Cursor}.{execute,executemany,executescript}
      - dbapi.Connection.{execute_fetchall,execute_insert,query,sql}
      - dbapi.Cursor.{callproc,copy_expert}
      - duckdb.{execute,sql,query}
    sink: {sql-injection: 0|sql|query|operation|statement}
    returns: dbapi.Cursor
    source: stored
    roles: uses
    keep: {query: 0}
    set: {query: 0}
  - call: *execute
    when: {0|sql|query|operation|statement: {matches: '(?i)^\W*(insert|update|delete|replace|merge)\b'}}
    sink: {storage: &parameters 1|params|parameters|args|vars}
    roles: writes
  - call: *execute
    when: {0|sql|query|operation|statement: &by-key {matches: '(?is)\bwhere\s+(\w+\.)?((\w+_)?id|user_?name)\s*='}}
    sink: {idor: [0|sql|query|operation|statement, *parameters]}
  # It is reported only if a literal goes into a column for passwords.
  - call: *execute
    when: {0: {matches: '(?i)\binsert\b'}}
    misuse: hardcoded-credential
  - call: *execute
    when: {0: {matches: '(?i)\bfor\s+update\b|^\s*begin\s+(immediate|exclusive)'}}
    roles: locks
  - call: dbapi.Cursor.{fetchone,fetchall,fetchmany}
    source: stored
    roles: uses
  - call: dbapi.Connection.{commit,rollback,cursor}
    roles: uses
  - call: dbapi.{Connection,Cursor}.close
    roles: closes
  - call: psycopg2.extras.{execute_values,execute_batch}
    sink: {sql-injection: 1|sql, storage: 2|argslist}
    roles: writes

  # Where the receiver's type is unknown, the text must look like SQL.
  - call: &any
      - "*.{execute,executemany,executescript,exec_driver_sql,execute_sql,execute_query,raw,query}"
      - "*.{fetch,fetchrow,fetchval,fetch_one,fetch_all,fetch_val}"
    when:
      0|sql|query:
        matches: >-
          (?isx)^\W*(select\s|insert\s+(or\s+\w+\s+|ignore\s+)?into\s|replace\s+into\s|update\s.+\sset\s
          |delete\s+from\s|(create|drop|alter|truncate)\s+(or\s+replace\s+|unique\s+|temp\w*\s+)?
          (table|database|index|view|user|schema|role|sequence|extension|function|trigger|type)\s
          |((release|rollback\s+to)\s+)?savepoint\s|(grant|revoke)\s.+\s(to|from)\s|merge\s+into\s
          |set\s+(search_path|role|session|local|time\s*zone)\s|show\s+(full\s+)?(tables|columns|create|index)\s
          |(?-i:PRAGMA|LISTEN|NOTIFY|DESCRIBE|EXPLAIN|ATTACH|VACUUM|USE|CALL|COPY)\s
          |with\s.+\sas\s*\()
    sink: {sql-injection: 0|sql|query}
    returns: dbapi.Cursor
    source: stored
    keep: {query: 0}
  - call: *any
    when: {0|sql|query: {matches: '(?is)^\W*(insert\s.*into\s|update\s.+\sset\s|delete\s+from\s)'}}
    sink: {storage: 1+}
    roles: writes
  - call: *any
    when: {0|sql|query: *by-key}
    sink: {idor: 1+}

  - call: psycopg.sql.SQL
    sink: {sql-injection: 0}
  - call:
      - psycopg.sql.{Identifier,Literal,Placeholder,SQL.format,SQL.join}
      - psycopg2.extensions.{quote_ident,adapt,QuotedString}
      - "{pymysql,pymysql.converters,MySQLdb,dbapi.Connection}.escape_string"
      - dbapi.Connection.{escape,literal}
    sanitises: sql-injection
  - call: dbapi.Cursor.mogrify
    flow: whole
    flow_from: 0|query

  - call: builtins.<caught>
    when:
      0:
        is:
          - "{sqlite3,aiosqlite,psycopg,psycopg2,pymysql,MySQLdb,mysql.connector,pyodbc,oracledb,duckdb}.*Error"
          - "{asyncpg,peewee,django.db,sqlalchemy.exc,pymongo.errors}.*Error"
    source: error
