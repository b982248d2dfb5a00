library: The CORS middleware of rs, Gorilla, chi, Gin, Echo and Fiber
language: go

aliases:
  github.com/{rs,go-chi,gin-contrib}/cors: cors
  github.com/gofiber/fiber/{v2,v3}/middleware/cors: cors
  github.com/gorilla/handlers: handlers
  cors.{Config,DefaultConfig}: cors.Options
  echo.middleware.CORSConfig: cors.Options

rows:
  - {call: cors.Options, when: {&origins AllowedOrigins|AllowOrigins: {contains: "*"}}, misuse: permissive-cors, note: &all every origin may read the responses}
  - {call: cors.Options, when: {*origins : "*"}, misuse: permissive-cors, note: *all}
  - {call: cors.Options, when: {AllowAllOrigins: true}, misuse: permissive-cors, note: *all}
  - {call: cors.Options, when: {&asked "AllowOriginFunc|AllowOriginsFunc[()]": true}, unless: {*asked : {truthy: false}}, misuse: permissive-cors, note: *all}
  - {call: cors.Options.AllowAllOrigins=, when: {0: true}, misuse: permissive-cors, note: *all}
  - {call: [cors.Options.AllowOrigins=, handlers.AllowedOrigins], when: {0: {contains: "*"}}, misuse: permissive-cors, note: *all}
  - {call: ["cors.{AllowAll,Default}", echo.middleware.CORS], misuse: permissive-cors, note: *all}
