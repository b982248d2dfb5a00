library: JdbcTemplate, Commons DbUtils, Jdbi, jOOQ and R2DBC
language: java

aliases:
  org.springframework.jdbc.core.{JdbcOperations,simple.SimpleJdbcTemplate}: org.springframework.jdbc.core.JdbcTemplate
  org.springframework.jdbc.core.namedparam.NamedParameterJdbc{Template,Operations}: org.springframework.jdbc.core.JdbcTemplate
  org.springframework.jdbc.support.rowset.SqlRowSet: java.sql.ResultSet
  org.jooq.impl.DSL: org.jooq.DSLContext
  org.skife.jdbi.v2: org.jdbi.v3.core

rows:
  - call: org.springframework.jdbc.core.{support.JdbcDaoSupport,JdbcTemplate}.{getJdbcTemplate,getJdbcOperations}
    returns: org.springframework.jdbc.core.JdbcTemplate
    flow: none
  - call: &query org.springframework.jdbc.core.JdbcTemplate.query{,ForObject,ForList,ForMap,ForRowSet,ForStream,ForInt,ForLong}
    sink: {sql-injection: "0[top]"}
    source: stored
  - {call: org.springframework.jdbc.core.JdbcTemplate.queryForRowSet, returns: java.sql.ResultSet}
  - call: &change org.springframework.jdbc.core.JdbcTemplate.{update,batchUpdate,execute}
    sink: {sql-injection: "0[top]", storage: 1+}
    roles: writes
  - {call: org.springframework.jdbc.core.JdbcTemplate.batchUpdate, when: {0: {is: list}}, sink: {sql-injection: 0}}
  - call: *query
    when: {0: &by-key {matches: '(?is)\bwhere\s+(\w+\.)?((\w+_)?id|user_?name)\s*='}}
    sink: {idor: "*"}
  - {call: *change, when: {0: *by-key}, sink: {idor: "*"}}
  - call:
      - org.springframework.jdbc.core.{simple.JdbcClient.sql,PreparedStatementCreatorFactory}
      - org.springframework.{r2dbc,data.r2dbc}.core.DatabaseClient.{sql,execute}
      - io.r2dbc.spi.Connection.createStatement
      - io.vertx.sqlclient.{SqlClient,Pool,SqlConnection}.{query,preparedQuery}
      - org.jdbi.v3.core.Handle.{createQuery,createUpdate,createStatement,createCall,createScript,execute,select,prepareBatch}
      - org.jooq.DSLContext.{query,resultQuery,fetch,fetchOne,fetchMany,execute,condition,sql}
      - android.database.sqlite.SQLiteDatabase.{rawQuery,execSQL,compileStatement}
      - com.datastax.{driver.core.Session,oss.driver.api.core.CqlSession}.{execute,prepare}
    when: {0: {is: str}}
    sink: {sql-injection: 0}
  - {call: "org.jooq.DSLContext.{field,table}", when: {0: {is: str}}, sink: {sql-injection: 0}}
  - {call: "org.jooq.DSLContext.{val,inline,name}", sanitises: sql-injection}
  - {call: "org.apache.commons.dbutils.QueryRunner.{query,update,insert,execute}", when: {0: {is: str}}, sink: {sql-injection: 0}}
  - call: org.apache.commons.dbutils.QueryRunner.{query,update,insert,execute}
    when: {0: {is: java.sql.Connection}}
    sink: {sql-injection: 1}
