library: gorilla/mux, chi and httprouter
language: go

aliases:
  github.com/gorilla/mux: mux
  mux.{NewRouter,Route}: mux.Router
  github.com/go-chi/chi{,/v4,/v5}: chi
  chi.{NewRouter,NewMux,Mux}: chi.Router
  github.com/go-chi/render: chi.render
  github.com/julienschmidt/httprouter: httprouter
  httprouter.New: httprouter.Router
  github.com/justinas/alice: alice

rows:
  - {call: mux.Vars, source: remote, marks: variable, returns: dict}
  - {call: "mux.Router.{Handle,HandleFunc}", route: {style: http, path: 0, handler: 1}}
  - {call: "mux.Router.{Handler,HandlerFunc}", route: {style: http, handler: 0}}
  - {call: "mux.Router.{Path,PathPrefix}", returns: self, keep: {prefix: 0}}
  - {call: "mux.Router.{Subrouter,NewRoute,Methods,Name,Host,Schemes,StrictSlash}", returns: self}
  - {call: "{mux,chi}.Router.Use", set: {guards: 0+}}

  - {call: "chi.URLParam{,FromCtx}", source: remote, marks: variable, about: 1}
  - {call: chi.RouteContext.URLParam, source: remote, marks: variable}
  - call: chi.Router.{Get,Post,Put,Patch,Delete,Head,Options,Handle,HandleFunc}
    route: {style: http, path: 0, handler: 1}
  - {call: "chi.Router.{Method,MethodFunc}", route: {style: http, methods: 0, path: 1, handler: 2}}
  - {call: chi.Router.With, returns: self, keep: {guards: 0+}}
  - {call: chi.Router.Route, returns: self, keep: {prefix: 0}, callback: {function: 1, receives: 0}}
  - {call: chi.Router.Group, returns: self, callback: {function: 0, receives: 0}}
  - {call: "chi.render.{Bind,Decode}", effect: fill, into: 1, source: remote, marks: structured}
  - {call: chi.render.DecodeJSON, effect: fill, into: 1, flow: part, flow_from: 0, marks: structured}
  - {call: chi.render.HTML, sink: {xss: 2}}
  - {call: "chi.render.{JSON,PlainText}", sink: {response: 2}}

  - {call: "httprouter.Router.{GET,POST,PUT,PATCH,DELETE,HEAD}", route: {style: http, path: 0, handler: 1}}
  - {call: "httprouter.Router.{Handle,Handler,HandlerFunc}", route: {style: http, methods: 0, path: 1, handler: 2}}
  - {call: httprouter.ParamsFromContext, returns: httprouter.Params, flow: none}
  - {call: "httprouter.Params.{ByName,[]}", source: remote}

  - {call: "alice.{New,Chain.Append}", returns: alice.Chain, keep: {guards: 0+}}
  - {call: "alice.Chain.Then{,Func}", effect: first}
