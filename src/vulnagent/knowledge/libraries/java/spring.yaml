library: Spring MVC and WebFlux
language: java

aliases:
  org.springframework.web.bind.annotation.GetMapping: org.springframework.<mapping>.get
  org.springframework.web.bind.annotation.PostMapping: org.springframework.<mapping>.post
  org.springframework.web.bind.annotation.PutMapping: org.springframework.<mapping>.put
  org.springframework.web.bind.annotation.PatchMapping: org.springframework.<mapping>.patch
  org.springframework.web.bind.annotation.DeleteMapping: org.springframework.<mapping>.delete
  org.springframework.web.bind.annotation.{RestController,RestControllerAdvice}: org.springframework.web.bind.annotation.ResponseBody
  org.springframework.ui.ModelMap: org.springframework.ui.Model
  org.springframework.http.HttpEntity: org.springframework.http.ResponseEntity
  org.springframework.web.context.request.{WebRequest,NativeWebRequest}: javax.servlet.http.HttpServletRequest
  org.springframework.web.multipart.commons.CommonsMultipartFile: org.springframework.web.multipart.MultipartFile
  org.springframework.web.servlet.config.annotation.CorsRegistration: org.springframework.web.cors.CorsConfiguration

extends:
  org.springframework.web.multipart.MultipartHttpServletRequest: javax.servlet.http.HttpServletRequest

styles:
  spring: &spring
    others: input
    marks: org.springframework.web.bind.annotation.{RequestParam,PathVariable,RequestBody,RequestHeader,CookieValue,RequestPart,MatrixVariable}
    supplied:
      - dict
      - "org.springframework.{ui,validation,security,data,web.servlet,web.server,web.bind.support,web.util}.*"
      - org.springframework.web.bind.annotation.{SessionAttribute,RequestAttribute}
      - org.springframework.beans.factory.annotation.Value
      - java.{security.Principal,util.Locale,util.TimeZone,io.OutputStream,io.Writer,io.PrintWriter}
    responds: org.springframework.<view>
    responds_if:
      org.springframework.web.bind.annotation.ResponseBody: org.springframework.<body>
  spring-data:
    <<: *spring
    responds: org.springframework.<data>
    responds_if: {}
  spring-controller:
    leading: [javax.servlet.http.HttpServletRequest, javax.servlet.http.HttpServletResponse]
    bases: ["org.springframework.web.servlet.mvc.{Controller,AbstractController,ParameterizableViewController}", org.springframework.web.HttpRequestHandler]
    methods: [handleRequest, handleRequestInternal]
  spring-failure:
    leading: org.springframework.<failure>
    others: none
    responds: org.springframework.<data>
  spring-listener:
    others: input

rows:
  - call: &mapping [org.springframework.web.bind.annotation.RequestMapping, "org.springframework.<mapping>.{get,post,put,patch,delete}"]
    when: {produces: {given: false}}
    route: {style: spring, path: 0|path, methods: method}
  - call: *mapping
    when: {produces: {matches: (?i)html|svg}}
    route: {style: spring, path: 0|path, methods: method}
  - call: *mapping
    when: {produces: {given: true}}
    unless: {produces: {matches: (?i)html|svg}}
    route: {style: spring-data, path: 0|path, methods: method}
  - call:
      - org.springframework.messaging.handler.annotation.MessageMapping
      - org.springframework.{kafka.annotation.KafkaListener,amqp.rabbit.annotation.RabbitListener,jms.annotation.JmsListener}
      - org.springframework.graphql.data.method.annotation.{Query,Mutation}Mapping
    route: {style: spring-listener}
  - {call: org.springframework.web.bind.annotation.ModelAttribute, route: {style: spring-data, hook: true}}
  # The text of a narrower exception was written for the user.
  - call: org.springframework.web.bind.annotation.ExceptionHandler
    when: {0#owner: {is: "{java.lang.Exception,java.lang.RuntimeException,java.sql.SQLException}"}}
    unless: {0#owner: {is: project}}
    route: {style: spring-failure, hook: true}
  - {call: "org.springframework.<failure>.{getMessage,getLocalizedMessage,toString}", source: error, returns: str}
  - {call: org.springframework.<failure>.getStackTrace, source: error, marks: trace}
  - call: org.springframework.<failure>.printStackTrace
    when: {0: {is: java.lang.StringBuilder}}
    effect: fill
    into: 0
    source: error
    marks: trace
  - {call: javax.validation.constraints.Pattern, keep: {pattern: regexp}, flow: none}
  - {read: org.springframework.web.bind.annotation.RequestMethod.GET, constant: GET}
  - {read: org.springframework.web.bind.annotation.RequestMethod.POST, constant: POST}
  - {read: org.springframework.web.bind.annotation.RequestMethod.PUT, constant: PUT}
  - {read: org.springframework.web.bind.annotation.RequestMethod.PATCH, constant: PATCH}
  - {read: org.springframework.web.bind.annotation.RequestMethod.DELETE, constant: DELETE}
  - {read: "org.springframework.http.MediaType.TEXT_HTML{,_VALUE}", constant: text/html}
  - {read: org.springframework.http.HttpStatus.UNAUTHORIZED, constant: 401}
  - {read: org.springframework.http.HttpStatus.FORBIDDEN, constant: 403}
  - {read: org.springframework.http.HttpHeaders.LOCATION, constant: Location}
  - call:
      - org.springframework.web.bind.annotation.{ResponseBody,RequestParam,PathVariable,RequestBody,RequestHeader,CookieValue}
      - org.springframework.web.bind.annotation.{RequestPart,MatrixVariable,SessionAttribute,RequestAttribute}
      - org.springframework.{ui.Model,validation.BindingResult,validation.Errors,beans.factory.annotation.Value}
      - org.springframework.data.domain.{Pageable,Sort}
      - org.springframework.web.{servlet.mvc.support.RedirectAttributes,bind.support.SessionStatus}
    flow: none
  - {call: org.springframework.ui.Model.addAllAttributes, returns: self, flow: none}
  # A JSP page reads these by name.
  - {call: "org.springframework.{ui.Model.addAttribute,ui.Model.put,web.servlet.ModelAndView.addObject}", effect: share}
  - {call: "org.springframework.{ui.Model,web.servlet.ModelAndView}.getAttribute", effect: shared}

  # Text that a handler returns is sent as a page to a browser that asks for one.
  - {call: "org.springframework.{<body>,<data>}", sink: {response: 0}}
  - {call: org.springframework.<body>, when: {0: {is: str}}, sink: {xss: "0[top]"}}
  - call: org.springframework.{<body>,<view>}
    when: {0#body: {is: str}}
    unless: {0#type: {given: true}}
    sink: {xss: "0#body[top]"}
  - call: org.springframework.{<body>,<view>,<data>}
    when: {0#body: {is: str}, 0#type: {matches: html}}
    sink: {xss: "0#body[top]"}
  - {call: "org.springframework.{<body>,<view>,<data>}", sink: {response: 0#body}}
  - call: &named [org.springframework.<view>, "org.springframework.web.servlet.ModelAndView{,.setViewName}"]
    when: {0: {matches: '^redirect:(?!/[^/\x00]|[\w.-]+[/?]|\w+://[^/\x00]+/)[^\x00]*\x00'}}
    sink: {open-redirect: "0[top]"}
  - {call: *named, when: {0: {matches: '^forward:[^?]*\x00'}}, sink: {path-traversal: "0[top]"}}
  - call: *named
    when: {0: {is: str, matches: '^(?!redirect:|forward:)[^\x00]+\x00'}}
    sink: {template-injection: "0[top]"}
    note: Thymeleaf evaluates `__${…}__` in a view's name
  - {call: org.springframework.web.servlet.ModelAndView, flow: none}
  - {call: "org.springframework.web.servlet.view.RedirectView{,.setUrl}", sink: {open-redirect: 0}}

  - {call: "org.springframework.http.ResponseEntity{,.ok,.body}", keep: {body: 0}}
  - {call: org.springframework.http.ResponseEntity, keep: {type: 1#type}}
  - {call: org.springframework.http.ResponseEntity.contentType, keep: {type: 0}}
  - {call: org.springframework.http.ResponseEntity.headers, keep: {type: 0#type}}
  - {call: org.springframework.http.ResponseEntity.header, when: {0: {matches: "(?i)^content-type$"}}, keep: {type: 1}}
  - call: org.springframework.http.ResponseEntity{,.ok,.body,.status,.badRequest,.internalServerError,.accepted,.created,.contentType,.contentLength,.header,.headers,.location,.build}
    returns: org.springframework.http.ResponseEntity
    flow: none
  - {call: org.springframework.http.ResponseEntity.getBody, flow: whole}
  - {call: "org.springframework.http.{ResponseEntity.location,HttpHeaders.setLocation}", sink: {open-redirect: 0}}
  - call: org.springframework.http.{ResponseEntity.header,HttpHeaders.add,HttpHeaders.set}
    when: {0: {matches: "(?i)^location$"}}
    sink: {open-redirect: 1}
  - {call: org.springframework.http.HttpHeaders.setContentType, set: {type: 0}}
  - {call: org.springframework.web.server.ResponseStatusException, roles: rejects, flow: none}
  - {call: org.springframework.http.ResponseCookie.from, returns: org.springframework.http.ResponseCookie, flow: none}
  - {call: "org.springframework.http.ResponseCookie.{secure,httpOnly,path,domain,maxAge,sameSite}", returns: self, flow: none}
  - {call: org.springframework.http.ResponseCookie.secure, when: {0: false}, misuse: cookie-not-secure, note: the cookie lacks the Secure flag}
  - {call: org.springframework.http.ResponseCookie.httpOnly, when: {0: false}, misuse: cookie-not-httponly, note: the cookie lacks the HttpOnly flag}

  - {call: org.springframework.web.multipart.MultipartHttpServletRequest.getFile, returns: org.springframework.web.multipart.MultipartFile, flow: none}
  - {call: "org.springframework.web.multipart.MultipartFile.{getOriginalFilename,getContentType,getBytes}", source: remote, returns: str}
  - {call: org.springframework.web.multipart.MultipartFile.getInputStream, source: remote, returns: java.io.InputStream}
  - {call: org.springframework.web.multipart.MultipartFile.transferTo, sink: {path-traversal: 0}, roles: writes}
  - {call: "org.springframework.web.bind.ServletRequestUtils.get{,Required}StringParameter", source: remote, returns: str}
  - {call: "org.springframework.web.bind.ServletRequestUtils.get{,Required}StringParameters", source: remote, returns: list}
  - {call: org.springframework.web.util.WebUtils.getCookie, source: remote, marks: cookie, returns: javax.servlet.http.Cookie}
  - {call: "org.springframework.web.context.request.ServletRequestAttributes.getRequest", returns: javax.servlet.http.HttpServletRequest, flow: none}
  - {call: org.springframework.web.server.ServerWebExchange.getRequest, returns: org.springframework.http.server.reactive.ServerHttpRequest}
  - {call: "org.springframework.http.server.reactive.ServerHttpRequest.{getQueryParams,getHeaders,getCookies}", source: remote, returns: dict}
  - {call: "org.springframework.web.{reactive.function.server,servlet.function}.ServerRequest.{pathVariable,queryParam,param,body,bodyToMono}", source: remote}
  - call:
      - org.springframework.core.io.{FileSystemResource,PathResource,ClassPathResource,UrlResource,FileUrlResource}
      - org.springframework.core.io.ResourceLoader.getResource
      - org.springframework.util.ResourceUtils.getFile
    sink: {path-traversal: 0}
    keep: {file: 0}
  - {call: org.springframework.core.io.ClassPathResource.getInputStream, returns: java.io.InputStream}

  - call: org.springframework.web.bind.annotation.CrossOrigin
    when: {allowCredentials: "true"}
    unless: {0|origins: {matches: ^https?://}, originPatterns: {matches: ^https?://\w}}
    misuse: permissive-cors
    note: every origin may read the response, with the caller's cookies
  - {call: "*.addMapping", returns: org.springframework.web.cors.CorsConfiguration, flow: none}
  - {call: "org.springframework.web.cors.CorsConfiguration.{allowedOrigins,allowedOriginPatterns,allowedMethods,allowedHeaders,allowCredentials}", returns: self}
  - call: org.springframework.web.cors.CorsConfiguration.{addAllowedOrigin,addAllowedOriginPattern,allowedOrigins,allowedOriginPatterns}
    when: {0: "*"}
    misuse: permissive-cors
    note: every origin may read the response
  - call: org.springframework.web.cors.CorsConfiguration.{setAllowedOrigins,setAllowedOriginPatterns}
    when: {0: {contains: "*"}}
    misuse: permissive-cors
    note: every origin may read the response
