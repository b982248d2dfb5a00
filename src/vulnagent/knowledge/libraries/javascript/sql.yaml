library: SQL clients, query builders and ORMs
language: javascript

aliases:
  "{mysql2,mysql2/promise,mariadb,promise-mysql}": mysql
  "{pg.Client,pg.Pool,pg.PoolClient,pg-pool,mysql.Connection,mysql.Pool,mysql.PoolConnection}": sql.Connection
  "{sqlite3.Database,sqlite3.cached.Database,better-sqlite3,sqlite.Database,sqlite.DatabaseSync}": sql.Connection
  "{mssql.Request,mssql.ConnectionPool,cassandra-driver.Client}": sql.Connection
  "{sequelize.Sequelize,sequelize-typescript}": sequelize
  typeorm.{Connection,EntityManager,QueryRunner}: typeorm.DataSource
  typeorm.SelectQueryBuilder: typeorm.QueryBuilder
  knex.{Knex,knex}: knex

extends:
  sequelize: sql.Connection
  typeorm.DataSource: [sql.Connection, typeorm.Repository]
  typeorm.BaseEntity: typeorm.Repository

rows:
  - {call: sqlite3.verbose, returns: sqlite3.<module>}
  - call:
      - mysql.{createConnection,createPool,createPoolCluster}
      - "{sql.Connection,sqlite3.<module>.Database,sqlite.open,mssql.connect,oracledb.getConnection}"
      - pg-promise.<factory>
    returns: sql.Connection
    sink: {hardcoded-credential: "0[password]"}
  - {call: pg-promise, returns: pg-promise.<factory>}
  - call: sql.Connection.{connect,getConnection,promise,request,input,acquire}
    returns: sql.Connection
    flow: none
  - call: &execute
      - sql.Connection.{query,execute,exec,run,all,get,each,prepare,batch,any,one,many,none,oneOrNone,manyOrNone}
      - "{mssql.query,typeorm.Repository.query}"
    sink: {sql-injection: &text ["0[top]", "0[sql]", "0[text]", "0[query]"]}
    source: stored
    marks: record
  - {call: sql.Connection.prepare, returns: sql.Statement}
  - {call: "sql.Statement.{get,all,run,iterate,each}", source: stored, marks: record}
  - call: sql.Statement.run
    sink: {storage: "*"}
    roles: writes
  # Where the receiver's type is unknown, the text must look like SQL.
  - call: &any ["*.{query,execute,exec,run,all,get,each,prepare,raw,unsafe,any,one,many,none,oneOrNone}"]
    when:
      0:
        matches: >-
          (?isx)^\W*(select\s|insert\s+(or\s+\w+\s+|ignore\s+)?into\s|replace\s+into\s|update\s.+\sset\s
          |delete\s+from\s|(create|drop|alter|truncate)\s+(table|database|index|view|user|schema)\s
          |with\s.+\sas\s*\()
    sink: {sql-injection: 0}
    source: stored
    marks: record
  - {call: "*.get", unless: {0: {matches: '(?i)^\W*select\s'}}, effect: get}
  - call: *execute
    when: {0: &changes {matches: '(?is)^\W*(insert\s.*into\s|update\s.+\sset\s|delete\s+from\s)'}}
    sink: {storage: 1+}
    roles: writes
  - {call: *any, when: {0: *changes}, sink: {storage: 1+}, roles: writes}
  - call: *execute
    when: {0: &by-key {matches: '(?is)\bwhere\s+(\w+\.)?((\w+_)?id|user_?name)\s*='}}
    sink: {idor: 1}
  - {call: *any, when: {0: *by-key}, sink: {idor: 1}}
  - call:
      - "{mysql,sql.Connection,sqlstring}.{escape,escapeId,escapeLiteral,escapeIdentifier}"
      - "{pg.escapeLiteral,pg.escapeIdentifier,pg-format.ident,pg-format.literal,pg-escape.literal}"
    sanitises: sql-injection
  - call: ["{mysql,sql.Connection,sqlstring}.format", pg-format]
    effect: first

  - {call: sequelize, returns: sequelize.Sequelize, sink: {hardcoded-credential: 2}}
  - {call: "{sequelize,*}.literal", sink: {sql-injection: "0[top]"}, when: {0: {is: str}}}
  - {call: sequelize.literal, sink: {sql-injection: 0}}
  - {call: "sequelize.{define,import,model}", returns: sequelize.Model, flow: none}
  # The usual index of models loads each file of its folder, and calls it with the connection.
  - {call: builtins.<loaded>, when: {0: {is: sequelize}}, returns: sequelize.Model}
  - {read: sequelize.models.<missing>, returns: sequelize.Model}
  - call: ["sequelize.Model.{findAll,findAndCountAll,findOrCreate}", "*.findAll"]
    source: stored
    marks: record
  - call: ["sequelize.Model.{find,findOne,findByPk,findById}", "*.findByPk"]
    source: stored
    marks: record
    returns: sequelize.<row>
  - {call: [sequelize.Model.findById, "{sequelize.Model,*}.findByPk"], sink: {idor: 0}}
  - {call: sequelize.Model.destroy, sink: {idor: "0[where]"}}
  - {call: sequelize.Model.update, sink: {idor: "1[where]"}}
  - {call: "sequelize.<row>.{update,destroy,save}", roles: writes, flow: none}
  - call: ["sequelize.Model{,.create,.build,.update,.upsert,.set}", "sequelize.<row>.{update,set}"]
    unless: {"1[fields]": {given: true}}
    sink: {mass-assignment: "0[top]"}
    needs: structured
  - {call: "sequelize.Model.{create,update,upsert,destroy,save,bulkCreate}", roles: writes, flow: none}

  - call: &builder
      - knex
      - knex.{select,from,into,table,where,andWhere,orWhere,whereNot,whereIn,whereNull,first,join,leftJoin,innerJoin}
      - knex.{orderBy,groupBy,limit,offset,insert,update,del,delete,returning,count,clone,withSchema}
    returns: knex.Knex
    flow: none
  - {call: knex.transaction, callback: {function: 0, arguments: self}, returns: knex.Knex}
  - {call: "knex.{select,first,where}", source: stored, marks: record}
  - {call: "knex.{insert,update}", sink: {storage: 0, mass-assignment: "0[top]"}, needs: structured}
  - {call: "knex.{insert,update,del,delete}", roles: writes}
  - call: ["knex.raw", "{knex,*}.{whereRaw,andWhereRaw,orWhereRaw,havingRaw,orderByRaw,groupByRaw,joinRaw,fromRaw}"]
    sink: {sql-injection: 0}
    returns: knex.Knex

  - {call: "typeorm.{createConnection,getConnection,getManager}", returns: typeorm.DataSource}
  - {call: ["typeorm{,.DataSource}.getRepository"], returns: typeorm.Repository, flow: none}
  - {call: "typeorm.DataSource.createQueryRunner", returns: typeorm.DataSource}
  - {read: "typeorm.{DataSource,Repository}.manager", returns: typeorm.DataSource}
  - call:
      - "{*,typeorm.Repository}.createQueryBuilder"
      - typeorm.QueryBuilder.{from,update,set,delete,insert,into,values,setParameter,setParameters,take,skip,limit,offset}
      - typeorm.QueryBuilder.{leftJoin,innerJoin,leftJoinAndSelect,innerJoinAndSelect}
    returns: typeorm.QueryBuilder
    flow: none
  - call: typeorm.QueryBuilder.{where,andWhere,orWhere,having,andHaving,select,addSelect,groupBy,orderBy,addOrderBy}
    sink: {sql-injection: "0[top]"}
    returns: self
  - call: ["typeorm.QueryBuilder.{getOne,getMany,getRawOne,getRawMany}", "typeorm.Repository.{find,findOne,findBy,findOneBy}"]
    source: stored
    marks: record
  - {call: typeorm.Repository.delete, sink: {idor: 0}}
  - {call: "typeorm.Repository.{create,save,insert}", sink: {mass-assignment: "0[top]"}, needs: structured, unless: {0: {is: project}}}
  - {call: "typeorm.Repository.{update,merge}", sink: {mass-assignment: "1[top]"}, needs: structured, unless: {1: {is: project}}}
  - {call: typeorm.Raw, sink: {sql-injection: ["0[()]", "0[top]"]}}
  - {call: typeorm.Brackets, callback: {function: 0, receives: 0}, returns: typeorm.QueryBuilder, flow: none}
  - {call: "@mikro-orm/core.EntityManager.getConnection", returns: sql.Connection}
  - {call: "typeorm.Repository.{save,insert,update,delete,remove}", roles: writes, flow: none}

  # Prisma's models are generated, so its methods are known by their names.
  - call: "*.{$queryRawUnsafe,$executeRawUnsafe}"
    sink: {sql-injection: 0}
    source: stored
    marks: record
  - {call: ["@prisma/client.Prisma.raw", drizzle-orm.sql.raw], sink: {sql-injection: 0}}
  - call: ["*.{$queryRaw,$executeRaw}", "@prisma/client.Prisma.sql", drizzle-orm.sql, slonik.sql, sql-template-strings]
    flow: none
  - {call: "*.{findUnique,findUniqueOrThrow,findFirst,findFirstOrThrow,findMany}", source: stored, marks: record}
  - {call: "*.{findUnique,findUniqueOrThrow}", sink: {idor: "0[where]"}}
  - call: "*.{create,update,upsert}"
    when: {"0[data]": {given: true}}
    sink: {storage: "0[data]"}
    roles: writes
  - call: "*.{create,update,upsert}"
    when: {"0[data]": {is: express.<parsed>}}
    sink: {mass-assignment: "0[data][top]"}
  - call: "*.{delete,destroy}"
    when: {"0[where]": {given: true}}
    sink: {idor: "0[where]"}
    roles: writes
