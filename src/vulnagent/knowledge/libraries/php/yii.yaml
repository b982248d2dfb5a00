library: Yii
language: php

aliases:
  php.yii.$app.$request: yii.web.Request
  php.yii.$app.$db: yii.db.Connection

styles:
  yii:
    others: input
    supplied: php.<object>
    bases: yii.web.Controller
    methods: "action?*"

rows:
  - {read: yii.web.Controller.$request, returns: yii.web.Request}
  - call: yii.web.Request.{get,post,getQueryParam,getQueryParams,getBodyParam,getBodyParams,getRawBody}
    source: remote
  - {call: yii.db.Connection.createCommand, sink: {sql-injection: 0}, source: stored}
  - {call: yii.db.Expression, sink: {sql-injection: 0}}
  - {call: yii.db.ActiveRecord.findBySql, sink: {sql-injection: 0}}
  - {call: yii.db.ActiveRecord.find, returns: yii.db.Query}
  # A condition that is an array has its values bound.
  - {call: "yii.db.Query.{where,andWhere,orWhere,having}", sink: {sql-injection: "0[top]"}, returns: self}
  - {call: yii.db.Query.<missing>, returns: self, flow: none}
  - {call: yii.web.Controller.redirect, sink: {open-redirect: "0[top]"}}
  - {call: yii.helpers.Html.encode, flow: whole, flow_from: 0, sanitises: xss, marks: html-escaped}
