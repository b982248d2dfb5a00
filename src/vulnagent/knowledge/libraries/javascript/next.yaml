library: Next.js and the fetch API's requests
language: javascript

aliases:
  next.NextApiRequest: express.Request
  next.NextApiResponse: express.Response
  next/server.NextRequest: builtins.Request
  next/server.NextResponse: builtins.Response
  next/router: next/navigation

styles:
  next-api:
    leading: [express.Request, express.Response]
  next-route:
    leading: [builtins.Request, next.<context>]
  next-page:
    leading: next.<context>
  next-props:
    leading: next.<context>
    responds: next.<fetched>
  next-action:
    others: input
    structured: true

rows:
  # The front end makes these calls for what a file exports under pages/ and app/.
  - {call: next.<api>, route: {style: next-api, path: 0, chain: 1}}
  - {call: next.<route>, route: {style: next-route, path: 0, chain: 1, methods: 2}}
  - {call: next.<page>, route: {style: next-page, path: 0, chain: 1, hook: true}}
  - {call: next.<middleware>, route: {style: next-route, chain: 1, hook: true}}
  - {call: next.<props>, route: {style: next-props, path: 0, chain: 1, hook: true}}
  - {call: next.<fetched>, sink: {open-redirect: "0[redirect][destination]"}}
  - {call: next.<action>, route: {style: next-action, chain: 1}}
  - {read: "next.<context>.{params,query,searchParams,resolvedUrl}", source: remote}
  - {read: next.<context>.req, returns: express.Request}
  - {read: next.<context>.res, returns: express.Response}

  - {read: builtins.Request.url, source: remote, sanitises: [open-redirect, ssrf]}
  - {read: builtins.Request.nextUrl, source: remote, sanitises: [open-redirect, ssrf], returns: builtins.URL}
  - {read: "builtins.Request.{headers,body}", source: remote}
  - {read: builtins.Request.cookies, source: remote, marks: cookie}
  - {call: builtins.Request.json, source: remote, marks: structured}
  - {call: "builtins.Request.{text,formData,blob,arrayBuffer}", source: remote}
  - {call: builtins.Request.clone, returns: self}
  - {call: next/headers.headers, source: remote}
  - {call: next/headers.cookies, source: remote, marks: cookie}
  - call: builtins.Response
    when: {"1[headers][Content-Type]": &html {matches: html}}
    sink: {xss: 0}
  - call: builtins.Response
    when: {"1[headers][content-type]": *html}
    sink: {xss: 0}
  - {call: "builtins.Response{,.json}", sink: {response: 0}, returns: builtins.Response}
  - call: builtins.Response{,.json}
    when: {"1[status]": [401, 403]}
    roles: rejects
  - {call: builtins.Response.redirect, sink: {open-redirect: 0}, returns: builtins.Response}
  - {call: builtins.Response.rewrite, sink: {ssrf: 0}, returns: builtins.Response}
  - {call: "next/navigation.{redirect,permanentRedirect}", sink: {open-redirect: 0}, effect: never-returns}
  - {call: next/navigation.notFound, effect: never-returns, roles: rejects}
  - call: ["next-auth{,/next}.getServerSession", next-auth/react.getSession, next-auth/jwt.getToken]
    source: identity
