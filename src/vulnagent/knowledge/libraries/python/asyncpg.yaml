library: asyncpg and Databases

aliases:
  asyncpg.{connection,pool}: asyncpg

extends:
  asyncpg.Pool: asyncpg.Connection

rows:
  - call: [asyncpg.connect, asyncpg.Pool.acquire]
    returns: asyncpg.Connection
  - call: asyncpg.create_pool
    returns: asyncpg.Pool
  - call: &connect [asyncpg.connect, asyncpg.create_pool, databases.Database]
    sink: {hardcoded-credential: password}
  - call: *connect
    when: {0|dsn|url: {matches: '://[^/:@]+:[^/@\x00]+@'}}
    misuse: hardcoded-credential
    note: the connection string holds a password
  - call: databases.Database.connection
    returns: databases.Database
  - call: &run
      - asyncpg.Connection.{execute,executemany,fetch,fetchrow,fetchval,fetchmany,prepare,cursor,copy_from_query}
      - databases.Database.{execute,execute_many,fetch_all,fetch_one,fetch_val,iterate}
    sink: {sql-injection: 0|query|command}
    source: stored
    roles: uses
  - call: *run
    when: {0|query|command: {matches: '(?i)^\W*(insert|update|delete|merge)\b'}}
    sink: {storage: [1+, values]}
    roles: writes
  - call: *run
    when: {0|query|command: {matches: '(?is)\bwhere\s+(\w+\.)?(\w+_)?id\s*='}}
    sink: {idor: [1+, values]}
  - call: [asyncpg.Connection.transaction, databases.Database.transaction]
    roles: locks
  - call: asyncpg.Connection.close
    roles: closes
