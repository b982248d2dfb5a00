library: Gorilla's sessions, securecookie and csrf, gin-contrib/sessions and SCS
language: go

aliases:
  github.com/gorilla/sessions: sessions
  sessions.{CookieStore,FilesystemStore}: sessions.Store
  github.com/gin-contrib/sessions: gin.sessions
  github.com/gin-contrib/sessions/{cookie,memstore}.NewStore: sessions.NewCookieStore
  gin.sessions.Options: sessions.Options
  github.com/labstack/echo-contrib/session.Get: sessions.Store.Get
  github.com/alexedwards/scs/v2: scs
  github.com/gorilla/securecookie: securecookie
  github.com/gorilla/csrf: csrf

rows:
  - {call: sessions.NewCookieStore, sink: {hardcoded-credential: "*"}, returns: sessions.Store}
  - {call: sessions.NewFilesystemStore, sink: {hardcoded-credential: 1+}, returns: sessions.Store}
  - {call: "sessions.Store.{Get,New}", returns: sessions.Session, flow: none}
  - {read: sessions.Session.Values, returns: "sessions.<values>"}
  - {call: "gin.sessions.Default{,Many}", returns: gin.sessions.Session, flow: none}
  - {call: scs.New, returns: scs.SessionManager}
  - {call: ["sessions.<values>.[]", gin.sessions.Session.Get, "scs.SessionManager.Get{,String,Int,Int64,Bool}"], source: identity}
  - {call: ["sessions.<values>.[]=", gin.sessions.Session.Set], sink: {session-trust: "1[top]"}}
  - {call: scs.SessionManager.Put, sink: {session-trust: "2[top]"}}
  - {call: sessions.Options, when: {Secure: false}, misuse: cookie-not-secure, note: &insecure the session cookie lacks the Secure flag}
  - {call: "{sessions.Options,scs.SessionManager.Cookie}.Secure=", when: {0: false}, misuse: cookie-not-secure, note: *insecure}
  - {call: sessions.Options, when: {HttpOnly: false}, misuse: cookie-not-httponly, note: &readable the session cookie lacks the HttpOnly flag}
  - {call: "{sessions.Options,scs.SessionManager.Cookie}.HttpOnly=", when: {0: false}, misuse: cookie-not-httponly, note: *readable}
  - {read: "sessions.{Session,Store}.Options", returns: sessions.Options}

  - {call: securecookie.New, sink: {hardcoded-credential: "*"}, returns: securecookie.SecureCookie}
  - {call: securecookie.SecureCookie.Decode, effect: fill, into: 2, source: identity, roles: verifies}
  - {call: securecookie.SecureCookie.Encode, flow: none}
  - {call: csrf.Protect, sink: {hardcoded-credential: 0}}
  - {call: csrf.UnsafeSkipCheck, misuse: csrf-off, note: the request is accepted without a CSRF token}
