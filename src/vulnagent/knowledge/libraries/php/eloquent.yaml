library: Laravel's query builder and Eloquent
language: php

aliases:
  "{Illuminate.Support.Facades.DB,php.db}": Illuminate.Database.Connection
  Illuminate.Database.{ConnectionInterface,DatabaseManager,Capsule.Manager}: Illuminate.Database.Connection
  Illuminate.Database.Eloquent.Builder: Illuminate.Database.Query.Builder
  "{Illuminate.Foundation.Auth.User,php.eloquent}": Illuminate.Database.Eloquent.Model

extends:
  Illuminate.Database.Eloquent.Model: Illuminate.Database.Query.Builder
  Illuminate.Database.Eloquent.<unguarded>: Illuminate.Database.Eloquent.Model

rows:
  - {call: Illuminate.Database.Connection.connection, returns: Illuminate.Database.Connection, flow: none}
  - {call: Illuminate.Database.Connection.getPdo, returns: php.pdo}
  - {call: Illuminate.Database.Connection.transaction, callback: {function: 0}, roles: locks}
  - {call: Illuminate.Database.Connection.raw, sink: {sql-injection: 0}}
  - {call: "Illuminate.Database.Connection.{select,selectOne,scalar,cursor}", sink: {sql-injection: 0}, source: stored}
  - call: Illuminate.Database.Connection.{insert,update,delete,statement,affectingStatement,unprepared}
    sink: {sql-injection: 0, storage: 1}
    roles: writes
  - call:
      - Illuminate.Database.Connection.{table,query}
      - Illuminate.Database.Query.Builder.{query,newQuery,select,addSelect,from,distinct,with,withCount,withTrashed}
      - Illuminate.Database.Query.Builder.{where,orWhere}{,Not,In,NotIn,Null,NotNull,Between,Date,Column,Has,Like,Exists}
      - Illuminate.Database.Query.Builder.{join,leftJoin,rightJoin,groupBy,having,orderBy,orderByDesc,latest,oldest}
      - Illuminate.Database.Query.Builder.{limit,take,offset,skip,when,has,union,inRandomOrder,lockForUpdate}
    returns: Illuminate.Database.Query.Builder
    flow: none
  - {call: "Illuminate.Database.Query.Builder.{when,unless}", callback: {function: 1, arguments: [self, 0]}}
  - {call: builtins.<scope>, effect: partial}
  # Relations, and the rarer clauses.
  - {call: Illuminate.Database.Query.Builder.<missing>, returns: Illuminate.Database.Query.Builder, flow: part, flow_from: self}
  # Scopes that keep a query to what the caller may see.
  - {call: &scopes "{Illuminate.Database.Query.Builder,*}.scopes", returns: Illuminate.Database.Query.Builder, flow: none}
  - {call: *scopes, when: {0: &own [visible, owned, mine, permitted, accessible]}, roles: authorises}
  - {call: *scopes, when: {0: {contains: *own}}, roles: authorises}
  - {call: "*.links", flow: none}
  - call:
      - "{Illuminate.Database.Query.Builder,*}.{where,orWhere,having,orHaving,select,orderBy,groupBy,from}Raw"
    sink: {sql-injection: 0}
    returns: Illuminate.Database.Query.Builder
  - call: Illuminate.Database.Query.Builder.{find,findOrFail,first,firstOrFail,firstWhere,sole}
    source: stored
    returns: owner
  - call: Illuminate.Database.Query.Builder.{get,all,paginate,simplePaginate,cursor,lazy}
    source: stored
    returns: list
    elements: owner
  - {call: "Illuminate.Database.Query.Builder.{value,pluck}", source: stored}
  - {call: "Illuminate.Database.Query.Builder.{count,exists,doesntExist,sum,avg,max,min}", flow: none}
  - {call: "Illuminate.Database.Query.Builder.{find,findOrFail,destroy}", sink: {idor: 0}}
  - {call: Illuminate.Database.Query.Builder.where, when: {0: {matches: '^(\w+\.)?id$'}}, sink: {idor: 1+}}
  - call: Illuminate.Database.Query.Builder.{create,forceCreate,firstOrCreate,updateOrCreate}
    sink: {storage: "*"}
    roles: writes
    returns: owner
  - call: Illuminate.Database.Query.Builder.{insert,insertGetId,update,upsert,save,delete,destroy,increment,decrement}
    sink: {storage: "*"}
    roles: writes
  - {call: [Illuminate.Database.Eloquent.Model, "Illuminate.Database.Eloquent.Model.{fill,forceFill}"], sink: {storage: 0}, returns: self}

  # A model takes only its `$fillable` fields. The front end gives one that guards nothing the base `<unguarded>`.
  - call:
      - "{Illuminate.Database.Query.Builder,*}.{forceCreate,forceFill}"
      - Illuminate.Database.Eloquent.<unguarded>.{create,update,fill,firstOrCreate,updateOrCreate}
    sink: {mass-assignment: "0[keys]"}
  - call: Illuminate.Database.Eloquent.<unguarded>.{create,update,fill,firstOrCreate,updateOrCreate}
    sink: {storage: "*"}
    roles: writes
    returns: owner
