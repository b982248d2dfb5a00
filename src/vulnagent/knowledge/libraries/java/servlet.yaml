library: Servlets
language: java

aliases:
  jakarta: javax
  javax.servlet.{ServletRequest,ServletRequestWrapper}: javax.servlet.http.HttpServletRequest
  javax.servlet.http.HttpServletRequestWrapper: javax.servlet.http.HttpServletRequest
  javax.servlet.{ServletResponse,ServletResponseWrapper}: javax.servlet.http.HttpServletResponse
  javax.servlet.http.HttpServletResponseWrapper: javax.servlet.http.HttpServletResponse
  javax.servlet.{GenericServlet,Servlet}: javax.servlet.http.HttpServlet
  javax.servlet.{ServletOutputStream,jsp.JspWriter}: javax.servlet.<body>
  javax.servlet.ServletInputStream: java.io.InputStream
  javax.servlet.FilterConfig: javax.servlet.ServletConfig
  javax.servlet.jsp.JspContext: javax.servlet.jsp.PageContext
  com.oreilly.servlet.MultipartRequest: javax.servlet.<multipart>

extends:
  javax.servlet.http.HttpServlet: javax.servlet.ServletConfig
  javax.servlet.http.HttpFilter: javax.servlet.Filter
  javax.servlet.<multipart>: javax.servlet.http.HttpServletRequest
  javax.servlet.{ServletContext,http.HttpSession,http.HttpServletRequest,jsp.PageContext}: javax.servlet.<scope>

styles:
  servlet:
    leading: [javax.servlet.http.HttpServletRequest, javax.servlet.http.HttpServletResponse]
    bases: javax.servlet.http.HttpServlet
    methods: ["do{Get,Post,Put,Patch,Delete,Head,Options}", service]
  servlet-filter:
    leading: [javax.servlet.http.HttpServletRequest, javax.servlet.http.HttpServletResponse]
    bases: [javax.servlet.Filter, "org.springframework.web.filter.{OncePerRequestFilter,GenericFilterBean}"]
    methods: [doFilter, doFilterInternal]

rows:
  - {call: javax.servlet.annotation.WebServlet, route: {style: servlet, path: 0|urlPatterns}}
  - call: javax.servlet.http.HttpServletRequest.{getParameter,getHeader,getQueryString,getPathInfo,getPathTranslated}
    source: remote
    returns: str
  - {call: "javax.servlet.http.HttpServletRequest.{getContentType,getCharacterEncoding,getRequestedSessionId}", source: remote, returns: str}
  - {call: javax.servlet.http.HttpServletRequest.getPathInfo, marks: route}
  # The container has matched the start of these with the application's own address.
  - call: javax.servlet.http.HttpServletRequest.{getRequestURI,getRequestURL}
    source: remote
    sanitises: [open-redirect, ssrf]
    returns: str
  - {call: javax.servlet.http.HttpServletRequest.getServletPath, source: remote, sanitises: open-redirect, marks: route, returns: str}
  - call: javax.servlet.http.HttpServletRequest.{getParameterValues,getParameterNames,getHeaders,getHeaderNames}
    source: remote
    returns: list
  - {call: javax.servlet.http.HttpServletRequest.getParameterMap, source: remote, returns: dict}
  - call: javax.servlet.http.HttpServletRequest.{getInputStream,getReader}
    source: remote
    returns: java.io.InputStream
  - call: javax.servlet.http.HttpServletRequest.getCookies
    source: remote
    marks: cookie
    returns: list
    elements: javax.servlet.http.Cookie
  - {call: javax.servlet.http.HttpServletRequest.getPart, returns: javax.servlet.http.Part, flow: none}
  - {call: javax.servlet.http.HttpServletRequest.getParts, returns: list, elements: javax.servlet.http.Part, flow: none}
  - call: ["javax.servlet.http.Part.{getSubmittedFileName,getContentType,getHeader,getName}"]
    source: remote
    returns: str
  - {call: "javax.servlet.<multipart>.{getOriginalFileName,getFileNames}", source: remote}
  - {call: javax.servlet.http.Part.getInputStream, source: remote, returns: java.io.InputStream}
  - {call: javax.servlet.http.Part.write, sink: {path-traversal: 0}, roles: writes}
  - call:
      - javax.servlet.http.HttpServletRequest.{getMethod,getContextPath,getScheme,getServerName,getServerPort}
      - javax.servlet.http.HttpServletRequest.{getRemoteAddr,getIntHeader,getDateHeader,getContentLength,getLocale}
    flow: none
  - {call: "javax.servlet.http.HttpServletRequest.{getRemoteUser,getUserPrincipal}", source: identity}
  - {call: javax.servlet.http.HttpServletRequest.isUserInRole, source: identity, roles: authorises}
  - {call: javax.servlet.http.HttpServletRequest.login, roles: verifies, sink: {hardcoded-credential: 1}}
  - {call: "javax.servlet.{http.HttpServletRequest,jsp.PageContext}.getSession", returns: javax.servlet.http.HttpSession}
  - call: javax.servlet.{http.HttpServletRequest,http.HttpSession,ServletConfig,jsp.PageContext}.getServletContext
    returns: javax.servlet.ServletContext
    flow: none
  - {call: javax.servlet.http.HttpServlet.getServletConfig, returns: javax.servlet.ServletConfig, flow: none}
  - {call: "javax.servlet.Servlet{Config,Context}.{getInitParameter,getInitParameterNames}", source: local}
  - {call: javax.servlet.jsp.PageContext.getRequest, returns: javax.servlet.http.HttpServletRequest, flow: none}
  - {call: javax.servlet.jsp.PageContext.getResponse, returns: javax.servlet.http.HttpServletResponse, flow: none}
  - {call: javax.servlet.jsp.PageContext.getOut, returns: javax.servlet.<body>, flow: none}

  - {call: "javax.servlet.<scope>.{setAttribute,putValue}", effect: share}
  - {call: "javax.servlet.<scope>.{getAttribute,getValue,findAttribute}", effect: shared}
  - {call: "javax.servlet.http.HttpSession.{setAttribute,putValue}", effect: share, sink: {session-trust: "*"}}
  - {call: "javax.servlet.http.HttpSession.{getAttribute,getValue}", effect: shared, source: identity}

  # These can reach WEB-INF, which holds the application's classes and settings.
  - call:
      - javax.servlet.{http.HttpServletRequest,ServletContext}.getRequestDispatcher
      - javax.servlet.ServletContext.{getResource,getResourceAsStream,getResourcePaths}
      - javax.servlet.jsp.PageContext.{include,forward}
    unless: {0: {matches: '^[^\x00]*\?'}}
    sink: {path-traversal: 0}
    without: route # the container has resolved the request's own path
  - {call: "javax.servlet.{ServletContext,http.HttpServletRequest}.getRealPath", flow: whole, flow_from: 0, returns: str}
  - {call: javax.servlet.ServletContext.getMimeType, flow: none}
  - {call: "javax.servlet.{ServletContext,http.HttpServlet}.log", sink: {log: 0}}

  - {call: javax.servlet.http.HttpServletResponse.setContentType, set: {type: 0}}
  - call: &header javax.servlet.http.HttpServletResponse.{setHeader,addHeader}
    flow: none
  - {call: *header, when: {0: {matches: "(?i)^content-type$"}}, set: {type: 1}}
  - {call: *header, when: {0: {matches: "(?i)^content-disposition$"}, 1: {matches: ^attachment}}, set: {saved: 1}}
  - {call: *header, when: {0: {matches: "(?i)^(location|refresh)$"}}, sink: {open-redirect: 1}}
  - {call: *header, when: {0: &origin {matches: "(?i)^access-control-allow-origin$"}}, sink: {permissive-cors: 1}}
  - {call: *header, when: {0: *origin, 1: "*"}, misuse: permissive-cors, note: every origin may read the response}
  - {call: javax.servlet.http.HttpServletResponse.sendRedirect, sink: {open-redirect: 0}}
  - call: javax.servlet.http.HttpServletResponse.{encodeURL,encodeRedirectURL,encodeUrl,encodeRedirectUrl}
    effect: first
  - {call: javax.servlet.http.HttpServletResponse.sendError, sink: {response: 1}, roles: rejects}
  - {read: javax.servlet.http.HttpServletResponse.SC_UNAUTHORIZED, constant: 401}
  - {read: javax.servlet.http.HttpServletResponse.SC_FORBIDDEN, constant: 403}
  - {call: "javax.servlet.http.HttpServletResponse.{getWriter,getOutputStream}", returns: javax.servlet.<body>, flow: none}
  - call: java.io.{PrintWriter,PrintStream,BufferedWriter,OutputStreamWriter,BufferedOutputStream,DataOutputStream}
    when: {0: {is: javax.servlet.<body>}}
    effect: first
  - call: &print javax.servlet.<body>.{print,println,write,append,printf,format,writeBytes}
    sink: {response: "*"}
    returns: self
  - call: *print
    unless: {self#type: {matches: "(?i)^(?!.*(html|svg))."}, self#saved: {given: true}}
    sink: {xss: "*"}
  - call: org.apache.commons.io.IOUtils.write
    when: {1: {is: javax.servlet.<body>}}
    unless: {1#type: {matches: "(?i)^(?!.*(html|svg))."}, 1#saved: {given: true}}
    sink: {xss: 0}

  - {call: javax.servlet.http.Cookie, keep: {name: 0, value: 1}, flow: whole, flow_from: 1}
  - {call: javax.servlet.http.Cookie.getValue, flow: whole, returns: str}
  - {call: "javax.servlet.http.Cookie.{getName,getComment,getPath,getDomain}", flow: part, returns: str}
  - {call: "javax.servlet.http.Cookie.{setPath,setDomain,setComment}", flow: none}
  - {call: javax.servlet.http.Cookie.setMaxAge, set: {age: 0}}
  - {call: javax.servlet.http.Cookie.setSecure, set: {secure: 0}}
  - {call: javax.servlet.http.Cookie.setHttpOnly, set: {hidden: 0}}
  - call: javax.servlet.{http.Cookie,SessionCookieConfig}.setSecure
    when: {0: false}
    misuse: cookie-not-secure
    note: the cookie lacks the Secure flag
  - call: javax.servlet.{http.Cookie,SessionCookieConfig}.setHttpOnly
    when: {0: false}
    misuse: cookie-not-httponly
    note: the cookie lacks the HttpOnly flag
  # A flag that is merely left out matters on a cookie that may be worth stealing.
  - call: javax.servlet.http.HttpServletResponse.addCookie
    when: {0#name: &telling {matches: '(?i)\x00|sess|sid|token|jwt|auth|login|remember|user|key|secret|pass'}}
    unless: {0#secure: {given: true}, 0#age: 0, 0#value: ["", null]}
    misuse: cookie-not-secure
    note: the cookie lacks the Secure flag
  - call: javax.servlet.http.HttpServletResponse.addCookie
    when: {0#name: *telling}
    unless: {0#hidden: {given: true}, 0#age: 0, 0#value: ["", null], 0#name: {matches: "(?i)[cx]srf"}}
    misuse: cookie-not-httponly
    note: the cookie lacks the HttpOnly flag
