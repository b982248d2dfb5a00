library: JDBC
language: java

aliases:
  javax.sql.{RowSet,rowset.CachedRowSet,rowset.JdbcRowSet}: java.sql.ResultSet

extends:
  java.sql.PreparedStatement: java.sql.Statement
  java.sql.CallableStatement: java.sql.PreparedStatement

rows:
  - call: [java.sql.DriverManager.getConnection, javax.sql.DataSource.getConnection, "*.getConnection"]
    returns: java.sql.Connection
    flow: none
  - {call: java.sql.DriverManager.getConnection, sink: {hardcoded-credential: 2, ssrf: 0}}
  - {call: javax.sql.DataSource.getConnection, sink: {hardcoded-credential: 1}}
  - call: java.sql.DriverManager.getConnection
    when: {0: {matches: '(?i)\b(password|pwd)=[^\s;&\x00]|://[^/:@]+:[^/@\x00]+@'}}
    misuse: hardcoded-credential
    note: the connection string holds a password
  - call:
      - com.zaxxer.hikari.Hikari{Config,DataSource}.setPassword
      - org.apache.commons.dbcp{,2}.BasicDataSource.setPassword
      - org.springframework.jdbc.datasource.DriverManagerDataSource.setPassword
    sink: {hardcoded-credential: 0}

  - {call: "{java.sql.Connection,*}.createStatement", returns: java.sql.Statement, flow: none}
  - call: &prepare "{java.sql.Connection,*}.{prepareStatement,prepareCall}"
    sink: {sql-injection: 0}
    returns: java.sql.PreparedStatement
    keep: {query: 0}
  - call: &execute java.sql.Statement.{execute,executeQuery,executeUpdate,executeLargeUpdate,addBatch}
    sink: {sql-injection: 0}
  - {call: [java.sql.Connection.nativeSQL, java.sql.ResultSet.setCommand], sink: {sql-injection: 0}}
  - {call: "java.sql.Statement.{executeQuery,getResultSet}", source: stored, returns: java.sql.ResultSet}
  - {call: "java.sql.Statement.{executeUpdate,executeLargeUpdate,executeBatch}", roles: writes}
  - call: *execute
    when: {0: &by-key {matches: '(?is)\bwhere\s+(\w+\.)?((\w+_)?id|user_?name)\s*='}}
    sink: {idor: 0}
  # It is reported only if a literal goes into a column for passwords.
  - {call: *execute, when: {0: {matches: '(?i)\binsert\b'}}, misuse: hardcoded-credential}
  - call: &bind java.sql.PreparedStatement.{setString,setNString,setObject,setInt,setLong,setBytes,setClob}
    flow: none
  - call: *bind
    when: {self#query: {matches: '(?i)^\W*(insert|update|replace|merge)\b'}}
    sink: {storage: 1}
    about: self#query
  - {call: *bind, when: {self#query: *by-key}, sink: {idor: 1}, about: self#query}
  - {call: java.sql.Statement.enquoteLiteral, flow: whole, sanitises: sql-injection}
  - {call: java.sql.Statement.enquoteIdentifier, flow: whole, sanitises: sql-injection}

  - {call: "java.sql.ResultSet.{getString,getNString,getObject,getBytes}", effect: get}
  - {call: java.sql.ResultSet.getBinaryStream, flow: part, flow_from: self, returns: java.io.InputStream}
  - call: java.sql.ResultSet.{getInt,getLong,getShort,getDouble,getFloat,getBoolean,getDate,getTimestamp,getBigDecimal}
    flow: part
    flow_from: self
    sanitises: all
  - {call: "java.sql.ResultSet.{next,first,last,getRow,wasNull,close}", flow: none}
  # Whoever may create a table chooses its name and those of its columns.
  - {call: java.sql.ResultSet.getMetaData, returns: java.sql.ResultSetMetaData, flow: none}
  - {call: java.sql.Connection.getMetaData, returns: java.sql.DatabaseMetaData, flow: none}
  - {call: "java.sql.ResultSetMetaData.get{ColumnName,ColumnLabel,TableName,SchemaName}", source: local, returns: str}
  - call: java.sql.DatabaseMetaData.get{Schemas,Tables,Columns,PrimaryKeys,IndexInfo}
    source: local
    returns: java.sql.ResultSet

  # Where the receiver's type is unknown, the text must look like SQL.
  - call: "*.{execute,executeQuery,executeUpdate,query,update,queryForObject,queryForList,createQuery,createNativeQuery}"
    when:
      0:
        matches: >-
          (?isx)^\W*(select\s|insert\s+(ignore\s+)?into\s|update\s.+\sset\s|delete\s+from\s|from\s+\w+.*\swhere\s
          |(create|drop|alter|truncate)\s+(table|database|index|view|user|schema)\s)
    sink: {sql-injection: 0}
    source: stored
