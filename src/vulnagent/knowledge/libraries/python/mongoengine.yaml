library: MongoEngine

aliases:
  flask_mongoengine.MongoEngine: mongoengine
  mongoengine.DynamicDocument: mongoengine.Document
  mongoengine.Document.objects: mongoengine.QuerySet

rows:
  - call: mongoengine.connect
    sink: {hardcoded-credential: password}
  - call: [mongoengine.Document, "mongoengine.{Document,QuerySet}.{create,update,update_one,modify}"]
    sink: {mass-assignment: "...", storage: "*"}
  - call: mongoengine.{Document,QuerySet}.{save,delete,create,update,update_one,modify}
    roles: writes
  - call: [mongoengine.QuerySet, "mongoengine.QuerySet.{all,filter,order_by,limit,where}"]
    returns: mongoengine.QuerySet
    elements: owner
    source: stored
  - call: mongoengine.QuerySet.{get,get_or_404,first,first_or_404,with_id}
    returns: owner
    source: stored
  - call: [mongoengine.QuerySet, "mongoengine.QuerySet.{filter,get,get_or_404}"]
    sink: {nosql-injection: [__raw__, "..."]}
    needs: structured
  - call: [mongoengine.QuerySet, "mongoengine.QuerySet.{filter,get,get_or_404,with_id}"]
    sink: {idor: "*", nosql-injection: "__raw__[$where]"}
  - call: mongoengine.QuerySet.{where,exec_js}
    sink: {nosql-injection: 0}
