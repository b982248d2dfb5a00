library: net/http
language: go

aliases:
  net/http: http
  net/http/httputil: httputil
  mime/multipart: multipart
  http.{DefaultServeMux,NewServeMux}: http.ServeMux
  http.DefaultClient: http.Client

styles:
  http:
    takes: http.{Request,ResponseWriter}
    supplied: http.ResponseWriter
    methods: ServeHTTP

rows:
  - {call: "http{,.ServeMux}.{Handle,HandleFunc}", route: {style: http, path: 0, handler: 1, subtree: true}}
  - {call: "http.{ListenAndServe,Serve}", route: {style: http, handler: 1}, when: {1: {is: project}}}
  - {call: "http.{HandlerFunc,Handler,TimeoutHandler,MaxBytesHandler}", effect: first}
  - {call: "http.{StripPrefix,MaxBytesReader}", effect: first, flow_from: 1}
  - {call: builtins.function.ServeHTTP, callback: {function: self, arguments: 0+}}
  - {call: "*.ServeHTTP", flow: none}
  - {read: http.StatusUnauthorized, constant: 401}
  - {read: http.StatusForbidden, constant: 403}
  - {read: http.MethodGet, constant: GET}
  - {read: http.MethodPost, constant: POST}
  - {read: http.MethodPut, constant: PUT}
  - {read: http.MethodPatch, constant: PATCH}
  - {read: http.MethodDelete, constant: DELETE}

  - {call: "http.Request.{FormValue,PostFormValue,PathValue,Referer,UserAgent}", source: remote}
  - {read: "http.Request.{Form,PostForm}", source: remote, returns: url.Values}
  - {read: "http.Request.{Header,Trailer}", source: remote, returns: http.Header}
  - {read: http.Request.Body, source: remote}
  - {call: "httputil.DumpRequest", source: remote}
  - {call: "http.Request.Cookie{,s}", source: remote, marks: cookie}
  - {call: http.Request.BasicAuth, source: remote, returns: "http.<login>"}
  - {read: "http.<login>.<1>", source: remote}
  - {call: "http.Request.{WithContext,Clone}", returns: self, flow: none}
  - {call: http.Request.Context, returns: context.Context, flow: none}
  - {call: "http.Request.{ParseForm,ParseMultipartForm}", flow: none}

  # The request's own address starts with a slash, so it cannot change a host that stands before it.
  - {read: http.Request.URL, returns: "http.<target>"}
  - {read: "http.<target>.{Path,RawPath}", source: remote, starts: /, marks: route}
  - {call: "http.<target>.EscapedPath", source: remote, starts: /, marks: route, sanitises: xss}
  - {read: http.Request.RequestURI, source: remote, starts: /, sanitises: open-redirect, note: &own it is the request's own address}
  - call: &whole http.<target>.{String,RequestURI}
    unless: {"self[Path]": {given: true}}
    source: remote
    starts: /
    sanitises: [open-redirect, ssrf]
    note: *own
  - {call: *whole, when: {"self[Path]": {given: true}}, flow: whole, flow_from: "self[Path]", sanitises: [xss, ssrf]}
  - {call: *whole, when: {"self[Path]": {given: true}, "self[Host]": {given: true}}, flow: none}
  - {read: "http.<target>.{RawQuery,Fragment}", source: remote}
  - {call: "http.<target>.Query", source: remote, returns: url.Values}

  - {call: http.Request.FormFile, source: remote, returns: multipart.File}
  - {read: "multipart.File.<1>", returns: multipart.FileHeader, flow: none}
  - {call: multipart.File.Read, effect: fill, into: 0, source: remote}
  - {read: http.Request.MultipartForm, returns: multipart.Form}
  - {read: multipart.Form.Value, source: remote}
  - {read: multipart.Form.File, returns: "multipart.<files>"}
  - {call: "multipart.<files>.each", returns: list, elements: "multipart.<field>", flow: none}
  - {call: "multipart.{<files>.[],<field>.each}", returns: list, elements: multipart.FileHeader, flow: none}
  - {call: "multipart.<field>.[]", returns: multipart.FileHeader, flow: none}
  - {call: http.Request.MultipartReader, returns: multipart.Reader}
  - {call: multipart.Reader.NextPart, source: remote, returns: multipart.Part}
  - {call: multipart.FileHeader.Open, source: remote, returns: multipart.File}
  - {read: multipart.FileHeader.Header, source: remote}
  # The library keeps only its last part, but the sender still picks which file of the folder is replaced.
  - {read: multipart.FileHeader.Filename, source: remote}
  - {call: multipart.Part.FileName, source: remote}

  # With no type set, the server guesses one from the body.
  - {call: "{http.ResponseWriter,*}.<content type>", set: {type: 0}, flow: none}
  - call: &write http.ResponseWriter.{Write,WriteString}
    unless: {self#type: &not-a-page {matches: '^(?!.*(html|svg))\w+/'}}
    sink: {xss: 0}
  - {call: *write, when: {self#type: *not-a-page}, sink: {response: 0}}
  - {call: http.ResponseWriter.WriteHeader, when: {0: [401, 403]}, roles: rejects}
  - {call: http.ResponseWriter.Header, returns: "http.<headers>"}
  - {call: &set ["http.<headers>.{Set,Add,[]=}", gin.Context.Header, fiber.Ctx.Set], when: {0: {matches: "(?i)^location$"}}, sink: {open-redirect: 1}, unencoded: true}
  - {call: *set, when: {0: &origin {matches: "(?i)^access-control-allow-origin$"}}, sink: {permissive-cors: 1}}
  - {call: *set, when: {0: *origin, 1: "*"}, misuse: permissive-cors, note: every origin may read the response}
  - {call: *set, flow: none}
  - {call: http.Error, sink: {response: 1}}
  - {call: http.Error, when: {2: [401, 403]}, roles: rejects}
  - {call: http.Redirect, sink: {open-redirect: 2}, unencoded: true, about: 2}
  - {call: http.ServeFile, sink: {path-traversal: 2}, without: route, about: 2} # it refuses a request path with `..`
  - {call: "http.{ServeContent,ServeFileFS,NotFound,FileServer,DetectContentType,StatusText}", flow: none}
  - {call: http.Dir, sink: {path-traversal: 0}, returns: http.FileSystem}
  - {call: http.FileSystem.Open, flow: none}

  - {call: http.Cookie, keep: {name: Name, value: Value, secure: Secure, httponly: HttpOnly}, flow: none}
  - {call: http.Cookie.Name=, set: {name: 0}}
  - {call: http.Cookie.Value=, set: {value: 0}}
  - {call: http.Cookie.Secure=, set: {secure: 0}}
  - {call: http.Cookie.HttpOnly=, set: {httponly: 0}}
  - call: http.SetCookie
    when: {1#name: {given: true}}
    unless: {1#secure: {truthy: true}}
    misuse: cookie-not-secure
    note: the cookie lacks the Secure flag
  - call: http.SetCookie
    when: {1#name: {given: true}}
    unless: {1#httponly: {truthy: true}}
    misuse: cookie-not-httponly
    note: the cookie lacks the HttpOnly flag
