library: Hono, GraphQL resolvers and AWS Lambda
language: javascript

aliases:
  "{@apollo/server,apollo-server-express,apollo-server-koa,apollo-server-micro}": apollo-server
  "{graphql-tools,graphql-yoga}": "@graphql-tools/schema"

styles:
  hono:
    leading: [hono.Context, express.NextFunction]
  resolver:
    leading: [graphql.<parent>, input]
  root-resolver:
    leading: input
  lambda:
    leading: aws-lambda.APIGatewayProxyEvent
    signature: [event, context|_context]

rows:
  - {call: "hono.Hono.{get,post,put,patch,delete,options,all}", route: {style: hono, path: 0, chain: 1+}, returns: self}
  - {call: hono.Hono.use, route: {style: hono, chain: 0+, hook: true}, returns: self}
  - {call: "hono.Context.req.{query,queries,param,header,text,parseBody,formData,valid}", source: remote}
  - {call: hono.Context.req.json, source: remote, marks: structured}
  - {call: hono.Context.html, sink: {xss: 0}}
  - {call: "hono.Context.{json,text}", sink: {response: 0}}
  - {call: hono.Context.redirect, sink: {open-redirect: 0}}

  - call: &schemas [apollo-server.ApolloServer, "@graphql-tools/schema.{makeExecutableSchema,createSchema}"]
    route: {style: resolver, chain: "0[resolvers][Query][any value]"}
  - {call: *schemas, route: {style: resolver, chain: "0[resolvers][Mutation][any value]"}}
  - {call: "express-graphql{,.graphqlHTTP}", route: {style: root-resolver, chain: "0[rootValue][any value]"}}

  - read: aws-lambda.APIGatewayProxyEvent.{body,headers,pathParameters,queryStringParameters,multiValueQueryStringParameters}
    source: remote
