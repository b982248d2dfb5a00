library: Django's ORM

aliases:
  django.db.models.base.Model: django.db.models.Model
  django.db.models.query.QuerySet: django.db.models.QuerySet
  django.db.models.manager.Manager: django.db.models.Manager
  django.db.models.expressions: django.db.models
  django.db.utils: django.db

extends:
  django.db.models.Manager: django.db.models.QuerySet
  django.contrib.auth.models.BaseUserManager: django.db.models.QuerySet
  django.db.connection: dbapi.Connection

rows:
  - call: [django.db.models.Model, django.contrib.auth.models.User, django.contrib.auth.models.AbstractUser]
    sink: {mass-assignment: "...", storage: "*"}
  - read: django.db.models.Model.{objects,_default_manager,_base_manager}
    returns: django.db.models.QuerySet
  - call: django.db.models.Model.{save,asave,delete,adelete}
    roles: writes
    flow: none

  # A query set is lazy, so each step both builds on it and stands for its rows.
  - call:
      - django.db.models.QuerySet.{all,filter,exclude,order_by,reverse,distinct,annotate,alias,only,defer,using}
      - django.db.models.QuerySet.{select_related,prefetch_related,select_for_update,union,none,get_queryset}
      - django.db.models.QuerySet.{extra,raw,iterator}
    returns: django.db.models.QuerySet
    elements: owner
    source: stored
  - call: django.db.models.QuerySet.{get,aget,first,afirst,last,alast,latest,earliest}
    returns: owner
    source: stored
  - call: django.db.models.QuerySet.{values,values_list,aggregate,in_bulk}
    source: stored
  - call: django.db.models.QuerySet.{count,acount,exists,aexists,contains}
    flow: none
  - call: django.db.models.QuerySet.{get,aget,filter}
    sink: {idor: "*"}
  - call: django.shortcuts.{get_object_or_404,aget_object_or_404}
    keep: {owner: 0|klass}
    returns: owner
    source: stored
    sink: {idor: "*"}
  - call: django.shortcuts.get_list_or_404
    keep: {owner: 0|klass}
    elements: owner
    source: stored
    sink: {idor: "*"}

  - call: django.db.models.QuerySet.{create,acreate}
    returns: owner
  - call: django.db.models.QuerySet.{create,acreate,update,aupdate,get_or_create,update_or_create}
    sink: {mass-assignment: ["...", "defaults[top]"], storage: "*"}
    roles: writes
  - call: django.db.models.QuerySet.{delete,adelete,bulk_create,bulk_update}
    roles: writes
    flow: none
  - call: [django.db.models.QuerySet.select_for_update, django.db.transaction.atomic]
    roles: locks

  - call: django.db.models.QuerySet.raw
    sink: {sql-injection: 0|raw_query}
  - call: django.db.models.QuerySet.extra
    sink: {sql-injection: [0|select, 1|where, 3|tables, 4|order_by]}
  - call: django.db.models.RawSQL
    sink: {sql-injection: 0|sql}
  - call: django.db.models.Func
    sink: {sql-injection: [function, template, arg_joiner]}
  - call: django.db.connections.[]
    returns: dbapi.Connection
    flow: none
  - call: django.db.models.{Integer,BigInteger,PositiveInteger,Float,Decimal,Boolean,Date,DateTime,Time,UUID,Slug}Field
    sanitises: all
