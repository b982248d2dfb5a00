library: MongoDB, Redis and Neo4j
language: java

rows:
  - call:
      - org.bson.{Document,BsonDocument}.parse
      - com.mongodb.{BasicDBObject.parse,util.JSON.parse,DB.eval,client.model.Filters.where}
      - org.springframework.data.mongodb.core.query.BasicQuery
      - org.springframework.data.mongodb.core.MongoTemplate.executeCommand
      - org.neo4j.driver.{Session,Transaction}.run
      - redis.clients.jedis.Jedis.eval
    sink: {nosql-injection: "0[top]"}
  - call: ["{org.bson.Document,com.mongodb.BasicDBObject}{,.append,.put}", com.mongodb.DBObject.put]
    when: {0: $where}
    sink: {nosql-injection: 1}
  - {call: "{org.bson.Document,com.mongodb.BasicDBObject}.append", returns: self}
  - {call: "com.mongodb.client.model.Filters.{eq,ne,in,gt,lt}", flow: none}
  - {call: "org.springframework.data.mongodb.core.query.Criteria.{where,and,is,in}", returns: org.springframework.data.mongodb.core.query.Criteria, flow: none}
  - {call: org.springframework.data.mongodb.core.query.Criteria.regex, sink: {regex-injection: 0}}
  - {call: com.mongodb.client.model.Filters.regex, sink: {regex-injection: 1}}
  - {call: "com.mongodb.{client.MongoCollection,DBCollection}.{find,findOne}", source: stored}
  - {call: "com.mongodb.{client.MongoCollection,DBCollection}.{insert,insertOne,insertMany}", sink: {storage: "*"}, roles: writes}
  - {call: redis.clients.jedis.Jedis.auth, sink: {hardcoded-credential: 0}}
