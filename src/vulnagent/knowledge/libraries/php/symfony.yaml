library: Symfony and Twig
language: php

aliases:
  Symfony.Component.Routing.Annotation.Route: Symfony.Component.Routing.Attribute.Route
  Sensio.Bundle.FrameworkExtraBundle.Configuration.Route: Symfony.Component.Routing.Attribute.Route
  Sensio.Bundle.FrameworkExtraBundle.Configuration.{IsGranted,Security}: Symfony.Component.Security.Http.Attribute.IsGranted
  Symfony.Bundle.FrameworkBundle.Controller.{AbstractController,Controller}: Symfony.<controller>
  php.twig_environment: Twig.Environment

styles:
  symfony:
    others: input
    supplied: php.<object>
    marks: Symfony.Component.HttpKernel.Attribute.Map{QueryParameter,QueryString,RequestPayload}
  # Their routes stand in files that we do not read.
  symfony-actions:
    others: input
    supplied: php.<object>
    bases: Symfony.<controller>
    methods: "?*Action"

settings:
  - names: csrf_protection
    value: false
    misuse: csrf-off
    note: the form is accepted without a CSRF token

rows:
  - call: Symfony.Component.Routing.Attribute.Route
    route: {style: symfony, path: 0|path, methods: methods}
  - call:
      - Symfony.Component.Security.Http.Attribute.IsGranted
      - Symfony.<controller>.{denyAccessUnlessGranted,isGranted}
    roles: authorises
    flow: none
  - {call: Symfony.<controller>.createAccessDeniedException, roles: rejects}
  - {call: [Symfony.<controller>.getUser, Symfony.Bundle.SecurityBundle.Security.getUser], source: identity}

  - call:
      - Symfony.Component.HttpFoundation.Request.createFromGlobals
      - Symfony.Component.HttpFoundation.RequestStack.get{Current,Main,Master}Request
      - Symfony.Component.HttpKernel.Event.{Request,Response,Controller}Event.getRequest
    returns: Symfony.Component.HttpFoundation.Request
  - {read: "Symfony.Component.HttpFoundation.Request.{$query,$request,$headers}", returns: Symfony.<input>}
  - {call: Symfony.Component.HttpFoundation.Request.getPayload, returns: Symfony.<input>}
  - {read: Symfony.Component.HttpFoundation.Request.$cookies, source: remote, marks: cookie, returns: Symfony.<bag>}
  - {read: Symfony.Component.HttpFoundation.Request.$server, returns: Symfony.<server>}
  - {call: Symfony.<server>.get, when: {0: {matches: "^(HTTP_(?!HOST$)|QUERY_STRING)"}}, source: remote}
  - {call: "Symfony.<bag>.{get,getString,all}", flow: part, flow_from: self}
  - {call: "Symfony.<input>.{get,getString,filter,keys}", source: remote}
  - {call: [Symfony.<input>.all, Symfony.Component.HttpFoundation.Request.toArray], source: remote, marks: structured}
  - {call: "Symfony.<input>.get{Int,Boolean,Alpha,Alnum,Digits,Enum}", source: remote, sanitises: all}
  - {call: "Symfony.{<input>,<bag>,<server>}.{has,count}", flow: none}
  - {call: "Symfony.Component.HttpFoundation.Request.{get,getContent,getUser,getPassword}", source: remote}
  - call: Symfony.Component.HttpFoundation.Request.get{RequestUri,PathInfo,Uri}
    source: remote
    sanitises: open-redirect
  - {read: Symfony.Component.HttpFoundation.Request.$files, returns: Symfony.<files>}
  - {call: Symfony.<files>.get, returns: Symfony.Component.HttpFoundation.File.UploadedFile, flow: none}
  - call: "{Symfony.Component.HttpFoundation.File.UploadedFile,*}.getClientOriginal{Name,Extension}"
    source: remote
    marks: upload
    sanitises: path-traversal
    note: only the last part of an upload's name is kept
  - call: Symfony.Component.HttpFoundation.File.UploadedFile.{getClientMimeType,getContent,get}
    source: remote
  - {call: "Symfony.Component.HttpFoundation.File.UploadedFile.get{RealPath,Pathname}", returns: php.<uploaded file>, flow: none}
  - call: "{Symfony.Component.HttpFoundation.File.UploadedFile,*}.move"
    sink: {unrestricted-upload: 1}
    needs: upload
  - {call: Symfony.Component.HttpFoundation.File.UploadedFile.move, sink: {path-traversal: 0}}
  - {call: Symfony.<controller>.createForm, returns: Symfony.Component.Form.FormInterface, flow: none}
  - {call: Symfony.Component.Form.FormInterface.get, returns: self, flow: none}
  - {call: Symfony.Component.Form.FormInterface.getData, source: remote}
  - call: Symfony.Component.HttpFoundation.Request.getSession
    returns: Symfony.Component.HttpFoundation.Session.SessionInterface
  - {call: Symfony.Component.HttpFoundation.Session.SessionInterface.get, source: identity}
  - {call: Symfony.Component.HttpFoundation.Session.SessionInterface.set, sink: {session-trust: 1}}

  - call: Symfony.Component.HttpFoundation.Response
    unless: {"2|headers[Content-Type]": {matches: "^(?!.*(html|svg))"}}
    sink: {xss: "0|content[top]"}
  - {call: Symfony.Component.HttpFoundation.Response, flow: none}
  - {call: Symfony.Component.HttpFoundation.Response.setContent, sink: {xss: 0}, returns: self}
  - {call: [Symfony.Component.HttpFoundation.JsonResponse, Symfony.<controller>.json], sink: {response: 0}}
  - call: [Symfony.Component.HttpFoundation.RedirectResponse, Symfony.<controller>.redirect]
    sink: {open-redirect: 0|url}
  - call: [Symfony.Component.HttpFoundation.BinaryFileResponse, Symfony.<controller>.file]
    sink: {path-traversal: 0|file}
  - call:
      - Symfony.<controller>.{redirectToRoute,generateUrl,addFlash,getParameter,isCsrfTokenValid}
      - Symfony.Component.Routing.{Generator.UrlGeneratorInterface,RouterInterface}.generate
    flow: none
  - {read: Symfony.Component.HttpFoundation.Response.$headers, returns: Symfony.<headers>}
  - {call: Symfony.<headers>.set, when: {0: {matches: "(?i)^location$"}}, sink: {open-redirect: 1}}
  - call: Symfony.<headers>.set
    when: {0: &origin {matches: "(?i)^access-control-allow-origin$"}, 1: "*"}
    misuse: permissive-cors
    note: every origin may read the response
  - {call: Symfony.<headers>.set, when: {0: *origin}, sink: {permissive-cors: 1}}
  - call: &cookie Symfony.Component.HttpFoundation.Cookie{,.create}
    when: {5|secure: false}
    misuse: cookie-not-secure
    note: the cookie lacks the Secure flag
  - {call: *cookie, when: {6|httpOnly: false}, misuse: cookie-not-httponly, note: the cookie lacks the HttpOnly flag}

  - call: ["Symfony.<controller>.{render,renderView}", "Twig.Environment.{render,display}"]
    effect: view
    constant: twig
    flow: none
  - {call: "{Twig.Environment,*}.createTemplate", sink: {template-injection: 0}}
  - {call: Twig.Loader.ArrayLoader, sink: {template-injection: 0}}
  - {call: Twig.Environment, flow: none}
  - call: Twig.Environment
    when: {"1[autoescape]": false}
    misuse: autoescape-off
    note: templates no longer escape what they print
  - call: php.smarty.{fetch,display}
    when: {0: {matches: "^(string|eval):"}}
    sink: {template-injection: 0}

  - call: Symfony.Component.Process.Process.fromShellCommandline
    sink: {command-injection: 0}
  - call: Symfony.Component.Process.Process
    sink: {command-injection: ["0[top]", "0[0]"], argument-injection: "0[1+]"}
  - {read: Symfony.Component.Yaml.Yaml.PARSE_OBJECT, constant: 2}
  - {call: Symfony.Component.Yaml.Yaml.parse, flow: part, flow_from: 0}
  - {call: Symfony.Component.Yaml.Yaml.parse, when: {1|flags: 2}, sink: {unsafe-deserialization: 0}}
  - call: Symfony.Component.ExpressionLanguage.ExpressionLanguage.{evaluate,compile}
    sink: {code-injection: 0}
  - call: Symfony.Component.Filesystem.Filesystem.{dumpFile,appendToFile,readFile,remove,mkdir,touch,chmod}
    sink: {path-traversal: 0}
  - {call: "Symfony.Component.Filesystem.Filesystem.{copy,rename,mirror,symlink}", sink: {path-traversal: [0, 1]}}
  - {call: Symfony.Component.Filesystem.Path.canonicalize, flow: whole, marks: resolved}
  - {call: Symfony.Component.Filesystem.Path.isBasePath, guard: {of: 1, clears: path-traversal}}
  - {call: Symfony.Component.HttpClient.HttpClient.create, returns: Symfony.Contracts.HttpClient.HttpClientInterface}
  - {call: Symfony.Contracts.HttpClient.HttpClientInterface.request, sink: {ssrf: 1}}
  - call: Symfony.Contracts.HttpClient.HttpClientInterface.request
    when: {"2[verify_peer]": false}
    misuse: tls-check-off
    note: the server's certificate is not checked
  - {call: Symfony.Component.String.Slugger.SluggerInterface.slug, sanitises: all}
  - call: Symfony.Component.PasswordHasher.Hasher.UserPasswordHasherInterface.{hashPassword,isPasswordValid}
    flow: none
