library: JAX-RS
language: java

aliases:
  javax.ws.rs.core.Response.ResponseBuilder: javax.ws.rs.core.Response

styles:
  jax-rs:
    others: input
    marks: javax.ws.rs.{Query,Path,Form,Header,Cookie,Matrix,Bean}Param
    supplied: [javax.ws.rs.core.Context, javax.ws.rs.container.Suspended, io.dropwizard.auth.Auth, java.io.File]
    responds: javax.ws.rs.<page>
    responds_if:
      javax.ws.rs.<produces a page>: javax.ws.rs.<page>
      javax.ws.rs.Produces: javax.ws.rs.<data>

rows:
  - {call: "javax.ws.rs.{GET,POST,PUT,PATCH,DELETE}", route: {style: jax-rs}}
  - {call: javax.ws.rs.Path, route: {style: jax-rs, path: 0}}
  - {call: ["javax.ws.rs.{Query,Path,Form,Header,Cookie,Matrix,Bean}Param", javax.ws.rs.core.Context, javax.ws.rs.Produces], flow: none}
  - {call: "javax.ws.rs.{Query,Path,Form,Header,Cookie,Matrix}Param.<value>", source: remote}
  - {call: javax.ws.rs.Produces, when: {0: {matches: html}}, returns: javax.ws.rs.<produces a page>}
  - {read: "javax.ws.rs.core.MediaType.TEXT_HTML{,_TYPE}", constant: text/html}
  - {read: javax.ws.rs.core.Response.Status.UNAUTHORIZED, constant: 401}
  - {read: javax.ws.rs.core.Response.Status.FORBIDDEN, constant: 403}
  - {call: "javax.ws.rs.{NotAuthorizedException,ForbiddenException}", roles: rejects}

  - {call: "javax.ws.rs.{<page>,<data>}", sink: {response: [0, 0#body]}}
  - {call: javax.ws.rs.<page>, when: {0: {is: str}}, sink: {xss: "0[top]"}}
  - {call: javax.ws.rs.<page>, when: {0#body: {is: str}}, unless: {0#type: {given: true}}, sink: {xss: "0#body[top]"}}
  - {call: "javax.ws.rs.{<page>,<data>}", when: {0#body: {is: str}, 0#type: {matches: html}}, sink: {xss: "0#body[top]"}}
  - {call: "javax.ws.rs.core.Response.{ok,entity}", keep: {body: 0, type: 1}}
  - {call: "javax.ws.rs.core.Response.{ok,entity}", when: {0: {is: java.io.File}}, sink: {path-traversal: 0}}
  - {call: javax.ws.rs.core.Response.type, keep: {type: 0}}
  - {call: "javax.ws.rs.core.Response.{seeOther,temporaryRedirect,location}", sink: {open-redirect: 0}}
  - call: javax.ws.rs.core.Response.{ok,entity,type,status,serverError,header,cookie,build,seeOther,temporaryRedirect,location}
    returns: javax.ws.rs.core.Response
    flow: none
  - {call: "javax.ws.rs.core.UriInfo.{getQueryParameters,getPathParameters}", source: remote, returns: dict}
  - {call: "javax.ws.rs.core.{UriInfo.getPath,HttpHeaders.getHeaderString}", source: remote, returns: str}
  - {call: "javax.ws.rs.core.HttpHeaders.{getRequestHeader,getRequestHeaders,getCookies}", source: remote}
  - {call: "javax.ws.rs.container.ContainerRequestContext.{getHeaderString,getHeaders,getEntityStream}", source: remote}
  - {call: javax.ws.rs.core.SecurityContext.getUserPrincipal, source: identity}
  - {call: javax.ws.rs.core.SecurityContext.isUserInRole, source: identity, roles: authorises}
