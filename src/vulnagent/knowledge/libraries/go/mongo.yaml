library: MongoDB's driver, mgo and go-redis
language: go

aliases:
  go.mongodb.org/mongo-driver{,/v2}/mongo: mongo
  go.mongodb.org/mongo-driver{,/v2}/mongo/options: mongo.options
  go.mongodb.org/mongo-driver{,/v2}/bson{,/primitive}: bson
  "{gopkg.in/mgo.v2,github.com/globalsign/mgo}": mgo
  "{gopkg.in/mgo.v2,github.com/globalsign/mgo}/bson": bson
  github.com/go-redis/redis{,/v7,/v8,/v9}: redis
  github.com/redis/go-redis/v9: redis

rows:
  - {call: "mongo.{Connect,NewClient}", returns: mongo.Client, flow: none}
  - {call: mongo.options.Client.ApplyURI, when: {0: {matches: '://[^/:@]+:[^/@\x00]+@'}}, misuse: hardcoded-credential}
  - {call: mongo.Client.Database, returns: mongo.Database, flow: none}
  - {call: [mongo.Database.Collection, "*.Collection"], returns: mongo.Collection, flow: none}
  - call: &filters
      - mongo.Collection.{Find,FindOne,CountDocuments,ReplaceOne,Aggregate}
      - mongo.Collection.{{Update,Delete}{One,Many},FindOneAnd{Update,Replace,Delete}}
      - mongo.Database.RunCommand
    sink: {nosql-injection: 1}
    needs: structured
    returns: mongo.Cursor
  - {call: *filters, sink: {nosql-injection: "1[$where]"}}
  - {call: "mongo.Collection.{FindOne,UpdateOne,DeleteOne}", sink: {idor: 1}}
  - {call: "mongo.Collection.Insert{One,Many}", sink: {storage: 1}, roles: writes}
  - {call: "mongo.Collection.{UpdateOne,UpdateMany,ReplaceOne}", sink: {storage: 2}, roles: writes}
  - {call: "mongo.Collection.Update{One,Many}", when: {"2[$set]": {is: dict}}, sink: {mass-assignment: "2[$set][keys]"}}
  - {call: "mongo.Collection.Delete{One,Many}", roles: writes}
  - {call: mongo.Cursor.Decode, effect: fill, into: 0, source: stored}
  - {call: mongo.Cursor.All, effect: fill, into: 1, source: stored}

  - {call: "bson.{ObjectIDFromHex,ObjectIdHex}", flow: whole, sanitises: all}
  - {call: bson.D, when: {"0[0]": $where}, sink: {nosql-injection: 0}}
  - {call: bson.D, when: {"0[Key]": $where}, sink: {nosql-injection: 0}}
  - {call: bson.E, when: {0|Key: $where}, sink: {nosql-injection: 1|Value}}
  - {call: bson.JavaScript, sink: {nosql-injection: 0}}
  - {call: bson.UnmarshalExtJSON, effect: fill, into: 2, flow_from: 0, marks: structured}
  - {call: "bson.{Unmarshal,UnmarshalJSON}", effect: fill, into: 1, flow_from: 0, marks: structured}

  - {call: "mgo.{Dial,DialWithInfo,Session.Copy,Session.Clone}", returns: mgo.Session, flow: none}
  - {call: mgo.Session.DB, returns: mgo.Database, flow: none}
  - {call: mgo.Database.C, returns: mgo.Collection, flow: none}
  - call: &old mgo.Collection.{Find,Pipe,Remove,RemoveAll,Update,UpdateAll,Upsert}
    sink: {nosql-injection: 0}
    needs: structured
  - {call: *old, sink: {nosql-injection: "0[$where]"}}

  - {call: redis.NewClient, returns: redis.Client, flow: none}
  - {call: redis.Client.Eval, sink: {code-injection: 1}}
  - {call: redis.NewScript, sink: {code-injection: 0}}
  - {call: "redis.Client.{Get,HGet,HGetAll,LRange,SMembers}", source: stored}
  - {call: "redis.Client.{Set,HSet,LPush,RPush,SAdd}", sink: {storage: 2+}, roles: writes}
