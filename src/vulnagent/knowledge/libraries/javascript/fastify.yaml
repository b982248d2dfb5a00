library: Fastify
language: javascript

aliases:
  fastify.fastify: fastify

applications: fastify.FastifyInstance

styles:
  fastify:
    leading: [fastify.FastifyRequest, fastify.FastifyReply]
    signature: [request|req, reply|rep]
    responds: fastify.<return>
  fastify-plugin:
    leading: fastify.FastifyInstance
    signature: [fastify]

extends:
  fastify.FastifyRequest: express.Request

rows:
  - {call: fastify, returns: fastify.FastifyInstance, flow: none}
  - call: fastify.FastifyInstance.{get,post,put,patch,delete,head,options,all}
    route: {style: fastify, path: 0, chain: ["1[onRequest]", "1[preValidation]", "1[preHandler]", "1[handler]", 1+]}
    returns: self
  - call: fastify.FastifyInstance.route
    route:
      style: fastify
      path: 0[url]
      methods: 0[method]
      chain: ["0[onRequest]", "0[preValidation]", "0[preHandler]", "0[handler]"]
    returns: self
  - call: fastify.FastifyInstance.addHook
    when: {0: [onRequest, preValidation, preHandler]}
    route: {style: fastify, chain: 1, hook: true}
  - call: fastify.FastifyInstance.register
    callback: {function: 0, arguments: [self, 1]}
    returns: self
  - {call: fastify-plugin, effect: first}
  - {read: fastify.FastifyInstance.pg, returns: sql.Connection}
  - {read: fastify.FastifyInstance.mysql, returns: sql.Connection}

  - {read: fastify.FastifyRequest.query, source: remote, returns: express.<parsed>}
  - {read: fastify.FastifyRequest.raw, returns: http.IncomingMessage}
  - {call: "fastify.FastifyRequest.{file,files,parts}", source: remote}
  - {call: fastify.FastifyRequest.jwtVerify, source: identity, roles: authenticates}
  - {read: fastify.FastifyReply.raw, returns: http.ServerResponse}

  # Text is sent as plain text, unless the handler says otherwise.
  - {call: fastify.FastifyReply.type, returns: self, set: {type: 0}, keep: {type: 0}, flow: none}
  - call: fastify.FastifyReply.header
    when: {0: {matches: "(?i)^content-type$"}}
    set: {type: 1}
    keep: {type: 1}
  - call: fastify.FastifyReply.header
    when: {0: {matches: "(?i)^location$"}}
    sink: {open-redirect: 1}
  - {call: "fastify.FastifyReply.{code,status,header,headers}", returns: self, flow: none}
  - call: fastify.FastifyReply.{code,status}
    when: {0: [401, 403]}
    roles: rejects
  - call: fastify.FastifyReply.send
    when: {self#type: {matches: html}}
    sink: {xss: "0[top]"}
  - call: fastify.<return>
    when: {0: {matches: "^\\s*<"}}
    sink: {xss: 0}
  - {call: [fastify.FastifyReply.send, fastify.<return>], sink: {response: 0}}
  - {call: fastify.FastifyReply.redirect, sink: {open-redirect: [0, 1]}}
  - call: fastify.FastifyInstance.register
    when: {0: {is: "@fastify/cors"}, "1[origin]": [true, "*"], "1[credentials]": true}
    misuse: permissive-cors
    note: every origin may read responses that are meant for the logged-in user
  - {read: "fastify.{FastifyInstance,FastifyRequest}.log", returns: log.Logger}
