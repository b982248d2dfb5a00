library: MongoDB's driver for PHP
language: php

rows:
  - call: MongoDB.Client
    when: {0: {matches: '://[^/:@]+:[^/@\x00]+@'}}
    misuse: hardcoded-credential
    note: the connection string holds a password
  - {call: [MongoDB.Client, php.mongoclient], returns: MongoDB.Client, flow: none}
  - {read: MongoDB.Client.<missing>, returns: MongoDB.Database}
  - {call: "MongoDB.Client.{selectDatabase,getDatabase,selectDB}", returns: MongoDB.Database, flow: none}
  - {read: MongoDB.Database.<missing>, returns: MongoDB.Collection}
  - {call: "MongoDB.{Client,Database}.{selectCollection,getCollection}", returns: MongoDB.Collection, flow: none}
  # `a[b]=c` in a query or a form makes an array, so any input may hold an operator.
  - call: &filters
      - MongoDB.Driver.Query
      - MongoDB.Collection.{find,findOne,count,remove,update}
      - "{MongoDB.Collection,*}.{countDocuments,replaceOne,updateOne,updateMany,deleteOne,deleteMany}"
      - "{MongoDB.Collection,*}.findOneAnd{Update,Replace,Delete}"
    sink: {nosql-injection: 0}
    without: prefixed
    source: stored
  - {call: *filters, sink: {nosql-injection: "0[$where]"}}
  - {call: "MongoDB.Collection.{insertOne,insertMany,insert}", sink: {storage: 0}, roles: writes}
  - {call: MongoDB.BSON.ObjectId, sanitises: all}
