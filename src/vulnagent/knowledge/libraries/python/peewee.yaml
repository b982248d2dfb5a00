library: peewee

extends:
  peewee.{Sqlite,Postgresql,MySQL}Database: peewee.Database

rows:
  - call: peewee.{Postgresql,MySQL}Database
    sink: {hardcoded-credential: password|passwd}
  - call: peewee.Database.execute_sql
    sink: {sql-injection: 0|sql}
    returns: dbapi.Cursor
    source: stored
  - call: peewee.Database.{atomic,transaction}
    roles: locks
  - call: [peewee.SQL, peewee.Model.raw]
    sink: {sql-injection: 0|sql}
  - call: peewee.Model
    sink: {mass-assignment: "...", storage: "*"}
  - call: peewee.Model.{create,insert,update,replace,get_or_create}
    sink: {mass-assignment: "...", storage: "*"}
    roles: writes
  - call: peewee.Model.{save,delete_instance,delete_by_id}
    roles: writes
  - call:
      - peewee.Model.{select,filter,update,delete}
      - peewee.Query.{where,filter,order_by,join,limit,paginate,group_by}
    returns: peewee.Query
    elements: owner
    source: stored
  - call: ["peewee.Model.{get,get_or_none,get_by_id}", "peewee.Query.{get,get_or_none,first}"]
    returns: owner
    source: stored
  - call: ["peewee.Model.{get,get_or_none,get_by_id,delete_by_id,filter}", peewee.Query.where]
    sink: {idor: "*"}
