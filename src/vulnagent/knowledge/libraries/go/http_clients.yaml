library: The clients of net/http, Resty and fasthttp
language: go

aliases:
  github.com/go-resty/resty{,/v2}: resty
  resty.dev/v3: resty
  github.com/hashicorp/go-retryablehttp: http
  github.com/valyala/fasthttp: fasthttp

extends:
  httputil.<forwarded>: http.Request
  httputil.<aim>: http.<target>

rows:
  - {call: "http{,.Client}.{Get,Head,Post,PostForm}", sink: {ssrf: 0}}
  # A request that the program makes has a type of its own, since its fields are no input.
  - {call: http.NewRequest, sink: {ssrf: 1}, about: 1, returns: "http.<outgoing>"}
  - {call: http.NewRequestWithContext, sink: {ssrf: 2}, about: 2, returns: "http.<outgoing>"}
  # One that is given the client's address is a copy of what came in.
  - {call: http.Request, unless: {RemoteAddr|RequestURI: {given: true}}, sink: {ssrf: "URL[top]"}}
  - {call: http.Request, returns: "http.<outgoing>", flow: none}
  - {call: "http.<outgoing>.URL=", sink: {ssrf: "0[top]"}}
  - {call: "http.<outgoing>.SetBasicAuth", sink: {hardcoded-credential: 1}}
  - {call: "http.<outgoing>.{WithContext,Clone}", effect: copy, as: self}
  - {call: "http.<outgoing>.Header.{Set,Add}", flow: none}
  - {call: http.Client.Do, flow: none}
  - {call: httputil.NewSingleHostReverseProxy, sink: {ssrf: ["0[top]", 0#host]}}
  - {call: httputil.ReverseProxy, callback: {function: Director, receives: 0}, returns: "httputil.<forwarded>", flow: none}
  - {call: httputil.ReverseProxy, callback: {function: Rewrite, receives: 0}, returns: httputil.ProxyRequest, flow: none}
  - {read: httputil.ProxyRequest.In, returns: http.Request}
  - {read: httputil.ProxyRequest.Out, returns: "httputil.<forwarded>"}
  - {read: "httputil.<forwarded>.URL", returns: "httputil.<aim>"}
  - {call: ["httputil.<aim>.Host=", "httputil.<forwarded>.URL=", httputil.ProxyRequest.SetURL], sink: {ssrf: "0[top]"}}

  - {call: resty.New, returns: resty.Client}
  - {call: "resty.Client.{R,NewRequest}", returns: resty.Request}
  - {call: "resty.Client.Set{BaseURL,HostURL}", sink: {ssrf: 0}, returns: self}
  - call: resty.Request.Set{Body,Context,Header,Headers,Result,Error,QueryParam,QueryParams,PathParam,PathParams,FormData,AuthToken}
    returns: self
    flow: none
  - {call: "resty.Request.{Get,Head,Post,Put,Patch,Delete}", sink: {ssrf: 0}}
  - {call: [resty.Request.Execute, "fasthttp.{Get,GetTimeout,Post}"], sink: {ssrf: 1}, about: 1}
  - {call: "fasthttp.{AcquireRequest,Request}.SetRequestURI", sink: {ssrf: 0}}
