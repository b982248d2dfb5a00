library: MongoDB's driver and Mongoose
language: javascript

aliases:
  mongoose.{Mongoose,Connection,connection}: mongoose
  "{mongodb.ObjectID,bson.ObjectId,mongoose.Types.ObjectId,mongoose.mongo.ObjectId}": mongodb.ObjectId

extends:
  mongodb.Collection: mongo.Documents
  mongoose.Model: mongo.Documents
  mongoose.Query: mongo.Documents

rows:
  - {call: "mongodb{,.MongoClient}.connect", returns: mongodb.MongoClient, flow: none}
  - {call: mongodb.MongoClient.db, returns: mongodb.Db, flow: none}
  - {call: "{*,mongodb.Db,mongodb.MongoClient,mongoose}.collection", returns: mongodb.Collection, flow: none}
  - {call: mongoose.createConnection, returns: mongoose.Connection, flow: none}
  - {call: mongoose.Schema, keep: {fields: 0}}
  - {call: mongoose.model, returns: mongoose.Model, keep: {fields: 1#fields}, flow: none}
  - {read: mongoose.models.<missing>, returns: mongoose.Model}
  # The front end makes these calls for the values under such keys.
  - call: builtins.<operator>.${eq,ne,gt,gte,lt,lte,in,nin,search,regex}
    effect: first
    sanitises: nosql-injection
    note: an operator of the program's own takes it as a value
  - {call: builtins.<operator>.$regex, sink: {regex-injection: "0[top]"}}
  - {call: ["mongoose.models.[]", nedb, "@seald-io/nedb", marsdb.Collection], returns: mongoose.Model, flow: none}

  # The methods that only these libraries have are listed for any receiver too.
  - call: &filters
      - mongo.Documents.{find,count,remove,update,exists,where}
      - "{mongo.Documents,*}.{findOne,countDocuments,replaceOne,updateOne,updateMany,deleteOne,deleteMany}"
      - "{mongo.Documents,*}.findOneAnd{Update,Replace,Delete,Remove}"
    unless: &of-sql {"0[where]": {given: true}}
    sink: {nosql-injection: 0}
    needs: structured
  - call: *filters
    sink: {nosql-injection: "0[$where]"}
    source: stored
    marks: record
    returns: mongoose.Query
  - call: "*.find"
    when: {0: {is: dict}}
    unless: *of-sql
    sink: {nosql-injection: 0}
    needs: structured
  - call: "*.find"
    when: {0: {is: dict}}
    sink: {nosql-injection: "0[$where]"}
    source: stored
    marks: record
  - {call: "*.{update,remove}", when: {"0[_id]": {given: true}}, sink: {nosql-injection: 0}, needs: structured}
  - {call: "*.update", when: {"1[$set]": {given: true}}, sink: {nosql-injection: 0}, needs: structured, roles: writes}
  - {call: mongo.Documents.aggregate, sink: {nosql-injection: 0}, needs: structured, source: stored, marks: record}
  - {call: ["mongo.Documents.{$where,mapReduce}", mongodb.Db.eval], sink: {nosql-injection: "0[top]"}}
  - call: "{mongo.Documents,*}.findById{,AndUpdate,AndDelete,AndRemove}"
    sink: {idor: 0}
    about: &fields self#fields[any key]
    source: stored
    marks: record
    returns: mongoose.Query
  - {call: "{mongo.Documents,*}.{updateOne,deleteOne,findOneAndUpdate,findOneAndDelete}", sink: {idor: 0}, about: *fields}
  - {call: mongo.Documents.find, when: {self: {is: mongodb.Collection}}, sink: {idor: 0}, about: "0[any key]"}
  - {call: "*.equals", operator: "=="}
  - call: mongoose.Query.{sort,limit,skip,select,populate,lean,exec,toArray,project,next}
    flow: whole
    flow_from: self
    returns: self

  - {call: ["{mongo.Documents,*}.{insertOne,insertMany}", "mongo.Documents.insert"], sink: {storage: 0}}
  - call: ["{mongo.Documents,*}.{insertOne,insertMany}", mongo.Documents.insert, "mongoose.Model{,.create}", mongoose.Query.set]
    sink: {mass-assignment: "0[top]"}
    needs: structured
  - call: &updates ["{mongo.Documents,*}.{updateOne,updateMany,findOneAndUpdate,findByIdAndUpdate}", mongo.Documents.update]
    sink: {storage: 1}
  - call: *updates
    sink: {mass-assignment: ["1[top]", "1[$set][top]"]}
    needs: structured
  - call:
      - "{mongo.Documents,*}.{insertOne,insertMany,updateOne,updateMany,deleteOne,deleteMany,replaceOne}"
      - "{mongo.Documents,*}.find{One,ById}And{Update,Delete,Remove}"
      - mongo.Documents.{insert,update,remove,save}
      - mongoose.Model.create
    roles: writes
  - {call: mongo.Documents.save, flow: none}

  - {call: mongodb.ObjectId, flow: whole, sanitises: all}
  - {call: [mongodb.ObjectId.isValid, mongoose.isValidObjectId], guard: {}}
  - {call: [mongo-sanitize, mongoose.sanitizeFilter, express-mongo-sanitize.sanitize], flow: whole, sanitises: nosql-injection}
