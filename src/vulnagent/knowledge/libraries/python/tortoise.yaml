library: Tortoise ORM

aliases:
  tortoise.Model: tortoise.models.Model

extends:
  tortoise.models.Model: tortoise.queryset.QuerySet

rows:
  - call: tortoise.models.Model
    sink: {mass-assignment: "...", storage: "*"}
  - call: tortoise.queryset.QuerySet.{create,update,get_or_create,update_or_create}
    sink: {mass-assignment: "...", storage: "*"}
    roles: writes
  - call: tortoise.models.Model.update_from_dict
    sink: {mass-assignment: "0|data[top]"}
  - call: tortoise.queryset.QuerySet.{save,delete}
    roles: writes
  - call: tortoise.queryset.QuerySet.{all,filter,exclude,order_by,limit,offset,prefetch_related}
    returns: tortoise.queryset.QuerySet
    elements: owner
    source: stored
  - call: tortoise.queryset.QuerySet.{get,get_or_none,first}
    returns: owner
    source: stored
  - call: tortoise.queryset.QuerySet.{get,get_or_none,filter}
    sink: {idor: "*"}
  - call: [tortoise.Tortoise.get_connection, tortoise.connections.get, tortoise.transactions.in_transaction]
    returns: tortoise.BaseDBAsyncClient
  - call:
      - tortoise.BaseDBAsyncClient.execute_{query,query_dict,script,insert,many}
      - tortoise.models.Model.raw
      - tortoise.expressions.RawSQL
    sink: {sql-injection: 0|query|sql}
    source: stored
