library: Zod, Joi and validator
language: javascript

aliases:
  "@hapi/joi": joi
  zod.z: zod

rows:
  - call:
      - validator.is{Int,Float,Numeric,Decimal,Alpha,Alphanumeric,UUID,MongoId,Hexadecimal,Boolean,Date,Slug,In,Port}
      - uuid.validate
    guard: {}
  - call: ["validator.is{IP,FQDN}", "net.isIP{,v4,v6}"]
    guard: {clears: [command-injection, argument-injection, sql-injection, xss, path-traversal, nosql-injection]}
  - {call: "validator.to{Int,Float,Boolean,Date}", sanitises: all}
  # What a schema lets through is still input, but has the fields and the types that the schema names.
  - call: "*.{safeParse,safeParseAsync,parseAsync,validateAsync,validateSync}"
    flow: whole
    flow_from: 0
    sanitises: &shaped [nosql-injection, mass-assignment]
  - {call: "{zod,joi}.{object,strictObject}", returns: schema.Schema, keep: {fields: 0}, flow: none}
  - {call: "{zod,zod.coerce,joi}.{string,array}", returns: schema.Schema, flow: none}
  - call:
      - "{zod,zod.coerce,joi}.{number,int,boolean,date,bigint,enum,nativeEnum,literal,uuid}"
      - schema.Schema.{uuid,guid,cuid,datetime,alphanum,hex,token,valid}
    returns: schema.<harmless>
  - {call: ["schema.<harmless>{,.parse}"], sanitises: all}
  - call: "schema.{Schema,<harmless>}.{optional,required,integer,nullable,default,min,max,int,positive,email,url,trim,extend,partial,strict,refine}"
    returns: self
    flow: none
  - {call: "schema.Schema.keys", returns: self, keep: {fields: 0}, flow: none}
  - {call: schema.Schema.validate, effect: conform, constant: value, sanitises: *shaped}
  - {call: "schema.Schema.{parse,parseAsync,validateAsync}", effect: conform, sanitises: *shaped}
  - {call: "schema.Schema.safeParse{,Async}", effect: conform, constant: data, sanitises: *shaped}
  - {call: express-validator.matchedData, source: remote}
