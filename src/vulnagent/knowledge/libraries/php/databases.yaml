library: PDO, mysqli, mysql, PostgreSQL, SQLite, ODBC, SQL Server and Oracle
language: php

extends:
  php.{pdo,mysqli,sqlite3}: php.<connection>
  php.{pdostatement,mysqli_stmt,sqlite3stmt,mysqli_result,sqlite3result}: php.<statement>

rows:
  - {call: php.pdo, sink: {hardcoded-credential: 2|password}}
  - {call: php.pdo.connect, returns: php.pdo, sink: {hardcoded-credential: 2|password}}
  - {call: [php.mysqli, builtins.mysqli_connect], returns: php.mysqli, sink: {hardcoded-credential: 2|password}}
  - {call: builtins.mysqli_init, returns: php.mysqli}
  - {call: php.sqlite3, flow: none}
  - {call: "builtins.{mysql_connect,mysql_pconnect,mssql_connect,odbc_connect}", sink: {hardcoded-credential: 2}}
  - {call: builtins.oci_connect, sink: {hardcoded-credential: 1}}
  - {call: "builtins.{pg_connect,pg_pconnect,sqlite_open,sqlite_popen,sqlsrv_connect}", flow: none}
  - call: [php.pdo, "builtins.pg_{connect,pconnect}"]
    when: {0: {matches: '(?i)\bpassword=[^\s;\x00]'}}
    misuse: hardcoded-credential
    note: the connection string holds a password

  # The statement comes first.
  - call: &first
      - php.<connection>.{query,exec,prepare,multi_query,real_query,execute_query,querySingle}
      - builtins.{mysql_query,mysql_unbuffered_query,mssql_query,ibase_query}
    sink: {sql-injection: 0|query|statement}
    <<: &result {returns: php.<statement>, source: stored, keep: {query: 0}}
  - {call: *first, when: {0: &changes {matches: '(?i)^\W*(insert|update|delete|replace)\b'}}, roles: writes, sink: {storage: 0+}}
  - {call: *first, when: {0: &by-key {matches: '(?is)\bwhere\s+`?(\w+\.)?((\w+_)?id|user_?name)`?\s*='}}, sink: {idor: 0}}
  # It follows the connection.
  - call: &second
      - builtins.mysqli_{query,multi_query,real_query,execute_query,prepare,stmt_prepare}
      - builtins.{mysql_db_query,pg_send_query,pg_send_query_params,sqlsrv_query,sqlsrv_prepare}
      - builtins.{odbc_exec,odbc_do,odbc_prepare,oci_parse,db2_exec,db2_prepare}
    sink: {sql-injection: 1|query}
    <<: &later {about: 1, returns: php.<statement>, source: stored, keep: {query: 1}}
  - {call: *second, when: {1: *changes}, about: 1, roles: writes, sink: {storage: 1+}}
  - {call: *second, when: {1: *by-key}, about: 1, sink: {idor: 1}}
  # The connection may be left out, or come on either side.
  - call: &either builtins.{pg_query,pg_exec,sqlite_query,sqlite_exec,sqlite_array_query,sqlite_single_query}
    when: {1: {given: true}}
    sink: {sql-injection: [0, 1]}
    <<: *later
  - {call: *either, unless: {1: {given: true}}, sink: {sql-injection: 0}, <<: *result}
  - {call: builtins.pg_query_params, when: {2: {given: true}}, sink: {sql-injection: 1, storage: 2}, <<: *later}
  - {call: builtins.pg_query_params, unless: {2: {given: true}}, sink: {sql-injection: 0, storage: 1}, <<: *result}
  - {call: builtins.pg_prepare, sink: {sql-injection: [1, 2]}}
  - {call: builtins.pg_execute, source: stored}

  # Where the receiver's type is unknown, the text must look like SQL.
  - call: &any
      - "*.{query,exec,prepare,multi_query,real_query,execute_query,querySingle,execute,Execute,sql_query,rawQuery}"
      - "*.{executeQuery,executeStatement,executeUpdate,createQuery,fetchAll,fetchOne,fetchRow,getRow,getOne,getAll}"
      - "*.{fetchObject,fetchObjects,fetchValue,fetchCol,fetchPairs,fetchAssoc,fetchAffected,perform,run,sql,doQuery}"
      - "*.{fetchAllAssociative,fetchAssociative,get_results,get_row,get_var,get_col,select,statement}"
    when:
      0:
        matches: >-
          (?isx)^\W*(select\s|insert\s+(or\s+\w+\s+|ignore\s+)?into\s|replace\s+into\s|update\s.+\sset\s
          |delete\s+from\s|(create|drop|alter|truncate)\s+(table|database|index|view|user|schema)\s
          |show\s+(tables|columns)\s|call\s+\w+\()
    sink: {sql-injection: 0}
    <<: *result
  - {call: *any, when: {0: *changes}, roles: writes, sink: {storage: 0+}}
  # What a look-up finds is not what it was asked for.
  - call:
      - "*.{query,execute,prepare,fetch{All,One,Row,Object,Objects,Value,Col,Pairs,Assoc},get_{results,row,var,col}}"
      - "*.{where,orWhere,whereIn,firstWhere,find,findOrFail,findBy,findOneBy}"
    flow: part
    flow_from: "self[top]"

  - call: &bind php.<statement>.{execute,bindParam,bindValue,bind_param}
    when: {self#query: *changes}
    about: self#query
    sink: {storage: "*"}
  - {call: *bind, when: {self#query: *by-key}, about: self#query, sink: {idor: "*"}}
  - {call: *bind, flow: part, flow_from: self, returns: self}
  - call: builtins.mysqli_stmt_bind_param
    when: {0#query: *changes}
    about: 0#query
    sink: {storage: 2+}
  - call:
      - php.<statement>.{fetch,fetchAll,fetchColumn,fetchObject,fetchArray,bind_result}
      - php.<statement>.fetch_{assoc,array,row,object,all,column}
    flow: whole
    flow_from: self
    returns: list
  - {call: php.<statement>.get_result, flow: whole, flow_from: self, returns: self}
  - call:
      - builtins.{mysql,mysqli,pg,mssql,sqlite,sqlsrv,odbc,oci,db2}_fetch_{assoc,array,row,object,all,column,result}
      - builtins.{mysql_result,mysqli_stmt_get_result,mysqli_stmt_bind_result,odbc_result}
    flow: whole
    flow_from: 0
  - call:
      - builtins.{mysql,mysqli,mysqli_stmt,pg,mssql,sqlite,sqlsrv,odbc}_{num_rows,num_fields,affected_rows,insert_id,errno}
      - builtins.{mysqli_stmt_execute,mysqli_stmt_fetch}
      - "{php.<connection>,php.<statement>,*}.{rowCount,columnCount,lastInsertId,lastInsertRowID}"
    flow: none
  - read: "{php.<connection>,php.<statement>}.{$num_rows,$affected_rows,$insert_id,$errno}"
    flow: none
  - call:
      - builtins.{mysql_error,mysqli_error,mysqli_connect_error,mysqli_stmt_error,pg_last_error,sqlsrv_errors}
      - php.{<connection>,<statement>}.{errorInfo,lastErrorMsg}
    source: error
  - read: php.{<connection>,<statement>}.{$error,$connect_error}
    source: error

  - call:
      - builtins.{mysql_real_escape_string,mysql_escape_string,sqlite_escape_string,db2_escape_string}
      - "{php.<connection>,*}.{real_escape_string,escape_string,escapeString}"
    flow_from: 0
    <<: &escaped {flow: whole, sanitises: sql-injection, marks: sql-escaped}
  - {call: "builtins.{mysqli_real_escape_string,mysqli_escape_string}", flow_from: 1, <<: *escaped}
  - {call: "builtins.pg_escape_{string,bytea}", <<: *escaped}
  # Whether this is a connection's method or a view's, it is called for the place where its result goes.
  - {call: "*.escape", flow: whole, flow_from: 0, sanitises: [sql-injection, xss]}
  # These add the quotes themselves.
  - call: ["{php.<connection>,*}.{quote,quoteIdentifier,qstr}", "builtins.pg_escape_{literal,identifier}"]
    flow: whole
    flow_from: "*"
    sanitises: sql-injection

  # A library that builds statements leaves the running to its callers, who expect it to take a count as a number.
  - call: builtins.<row count>
    sink: {sql-injection: 0}
    only: library
    note: it is put after LIMIT or OFFSET without being made a number
  - {call: builtins.<row count>, effect: first}
