library: NestJS, routing-controllers and tsoa
language: javascript

aliases:
  "@nestjs/common.{Req,Request}": "@nestjs/common.<request>"
  "@nestjs/common.{Res,Response}": "@nestjs/common.<response>"

styles:
  nest:
    marks:
      - "@nestjs/common.{<input>,<parsed>,Headers,UploadedFile,UploadedFiles,RawBody}"
      - "@nestjs/{graphql.Args,websockets.MessageBody,microservices.Payload}"
    structured: true
    responds: web.<reply>
  controllers:
    marks: "{routing-controllers,tsoa,@tsoa/runtime}.{Param,Params,QueryParam,QueryParams,BodyParam,HeaderParam,Body,Path,Query,Header}"

rows:
  - call: "@nestjs/common.{Get,Post,Put,Patch,Delete,Head,Options,All}"
    route: {style: nest, path: 0}
  - call: "@nestjs/{graphql.Query,graphql.Mutation,websockets.SubscribeMessage,microservices.MessagePattern}"
    route: {style: nest}
  - {call: "@nestjs/common.<request>", returns: express.Request}
  - {call: "@nestjs/common.<response>", returns: express.Response}
  - {call: "@nestjs/common.{Param,Query,Body}", returns: "@nestjs/common.<input>"}
  # A pipe converts the value before the handler sees it.
  - call: "@nestjs/common.{Param,Query,Body}"
    when: {1+: {is: "@nestjs/common.Parse{Int,Float,Bool,UUID,Enum}Pipe"}}
    returns: "@nestjs/common.<parsed>"
  - {call: "@nestjs/common.<parsed>", sanitises: all}
  # The global ValidationPipe is taken to be in use.
  - call: class-validator.Is{Int,Number,Positive,Boolean,Date,Enum,In,UUID,MongoId,Alpha,Alphanumeric,NumberString,DateString}
    sanitises: all
  - {call: "class-validator.Is{String,Email}", returns: str}
  - {call: web.<reply>, sink: {open-redirect: "0[url]"}, when: {"0[statusCode]": [301, 302, 303, 307, 308]}}
  - {call: "@nestjs/common.UseGuards", returns: "@nestjs/common.<guard>"}
  - {call: "@nestjs/common.<guard>", roles: authenticates}
  - {call: "@nestjs/common.{Unauthorized,Forbidden}Exception", roles: rejects}
  - {call: "@nestjs/jwt.JwtModule.register", sink: {hardcoded-credential: "0[secret]"}}

  - call: "{routing-controllers,tsoa,@tsoa/runtime}.{Get,Post,Put,Patch,Delete}"
    route: {style: controllers, path: 0}
