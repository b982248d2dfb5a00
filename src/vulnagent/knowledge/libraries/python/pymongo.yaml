library: PyMongo, Motor and Flask-PyMongo

aliases:
  pymongo.{AsyncMongoClient,mongo_client.MongoClient}: pymongo.MongoClient
  motor.{MotorClient,motor_asyncio.AsyncIOMotorClient,motor_tornado.MotorClient}: pymongo.MongoClient
  motor.motor_asyncio.AsyncIOMotorDatabase: pymongo.database.Database
  motor.motor_asyncio.AsyncIOMotorCollection: pymongo.collection.Collection
  flask_pymongo.PyMongo.cx: pymongo.MongoClient
  flask_pymongo.PyMongo.db: pymongo.database.Database

rows:
  - call: pymongo.MongoClient
    sink: {hardcoded-credential: password}
  - call: pymongo.MongoClient
    when: {0|host: {matches: '://[^/:@]+:[^/@\x00]+@'}}
    misuse: hardcoded-credential
    note: the connection string holds a password
  - call: pymongo.MongoClient
    when: {tlsAllowInvalidCertificates|tlsInsecure|tlsAllowInvalidHostnames: true}
    misuse: tls-check-off
    note: the server's certificate is not checked
  - call: pymongo.MongoClient.{[],get_database,get_default_database}
    returns: pymongo.database.Database
    flow: none
  - call: pymongo.database.Database.{[],get_collection,create_collection}
    returns: pymongo.collection.Collection
    flow: none

  # `client.shop.users` names a collection by attribute, which leaves its type unknown.
  # So the methods that only MongoDB's drivers have are listed for any receiver too.
  - call: &filters
      - pymongo.collection.Collection.{find,count,remove,update}
      - "{pymongo.collection.Collection,*}.{find_one,find_one_or_404,count_documents,replace_one}"
      - "{pymongo.collection.Collection,*}.{update_one,update_many,delete_one,delete_many}"
      - "{pymongo.collection.Collection,*}.find_one_and_{update,replace,delete}"
    sink: {nosql-injection: 0|filter}
    needs: structured
    source: stored
  - call: *filters
    sink: {nosql-injection: "0|filter[$where]"}
  - call: "*.find"
    when: &query {0|filter: {is: dict}}
    sink: {nosql-injection: 0|filter}
    needs: structured
    source: stored
  - call: "*.find"
    when: *query
    sink: {nosql-injection: "0|filter[$where]"}
  - call: "*.find"
    when: {self: {is: "pymongo.*"}}
    unless: *query
    sink: {nosql-injection: 0|filter}
    needs: structured
    source: stored
  - call: pymongo.collection.Collection.distinct
    sink: {nosql-injection: 1|filter}
    needs: structured
    source: stored
  - call: [pymongo.collection.Collection.aggregate, pymongo.database.Database.command]
    sink: {nosql-injection: 0|pipeline|command}
    needs: structured
    source: stored
  - call: [pymongo.collection.Collection.find.where, pymongo.collection.Collection.map_reduce, bson.Code, bson.code.Code]
    sink: {nosql-injection: 0}
  - call: "{pymongo.collection.Collection,*}.{find_one,find_one_or_404,update_one,delete_one}"
    sink: {idor: "*"}

  - call: "{pymongo.collection.Collection,*}.{insert_one,insert_many}"
    sink: {mass-assignment: "0|document|documents[top]", storage: 0|document|documents}
    roles: writes
  - call: "{pymongo.collection.Collection,*}.{update_one,update_many,find_one_and_update}"
    sink: {mass-assignment: "1|update[$set][top]", storage: 1|update}
    roles: writes
  - call: "{pymongo.collection.Collection,*}.{delete_one,delete_many,replace_one,find_one_and_delete}"
    roles: writes
  - call: bson.{ObjectId,objectid.ObjectId}
    flow: whole
    sanitises: all
  - call: bson.json_util.loads
    flow: whole
    marks: structured
