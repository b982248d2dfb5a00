library: Spring Security and Shiro
language: java

aliases:
  org.springframework.security.config.{web.server.Server,annotation.web.builders.}HttpSecurity: org.springframework.security.<http>
  org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder: org.springframework.security.crypto.password.PasswordEncoder
  org.springframework.security.core.Authentication: java.security.Principal

rows:
  - call: org.springframework.security.access.prepost.PreAuthorize
    when: {0: {matches: '^\s*is(Fully)?Authenticated\(\)\s*$'}}
    returns: org.springframework.security.<any user>
  - {call: org.springframework.security.<any user>, roles: authenticates}
  # Rules by URL stand before every route.
  - call:
      - "{org.springframework.security.<http>,*}.{authorizeRequests,authorizeHttpRequests,authorizeExchange}"
      - org.apache.shiro.spring.web.ShiroFilterFactoryBean.setFilterChainDefinitionMap
      - org.springframework.web.servlet.config.annotation.InterceptorRegistry.addInterceptor
    set: {"@guarded": self}
    roles: authorises
  - call:
      - org.springframework.security.access.{prepost.PreAuthorize,prepost.PostAuthorize,annotation.Secured}
      - javax.annotation.security.{RolesAllowed,DenyAll}
      - org.apache.shiro.authz.annotation.Requires{Roles,Permissions}
    roles: authorises
  - {call: "org.apache.shiro.authz.annotation.Requires{Authentication,User}", roles: authenticates}
  - {call: javax.annotation.security.PermitAll, roles: public}
  - {call: org.springframework.security.access.AccessDeniedException, roles: rejects}
  - {call: org.springframework.security.core.annotation.AuthenticationPrincipal, source: identity, roles: authenticates}
  - {call: "java.security.Principal.{getName,getPrincipal,getAuthorities,isAuthenticated}", source: identity}
  - call: [org.springframework.security.core.context.SecurityContextHolder.getContext, org.apache.shiro.SecurityUtils.getSubject]
    source: identity
  - call: org.springframework.security.core.userdetails.User.{withUsername,builder,withDefaultPasswordEncoder,username}
    returns: org.springframework.security.core.userdetails.User
  - call: org.springframework.security.core.userdetails.User.password
    unless: {0: {matches: '^(\{(?!noop\}.)|\$2)'}} # a hash, or none
    sink: {hardcoded-credential: 0}
  - {call: org.springframework.security.crypto.password.PasswordEncoder.encode, flow: none}
  - call: org.springframework.security.{crypto.password.PasswordEncoder.matches,authentication.AuthenticationManager.authenticate}
    roles: verifies
    flow: none
  # Beside the encoder that it writes with, this one is given others only to check old hashes.
  - {call: org.springframework.security.crypto.password.DelegatingPasswordEncoder, set: {"@delegating": 0}, flow: none}
  - call: org.springframework.security.crypto.password.NoOpPasswordEncoder.getInstance
    unless: &delegating {"@delegating": {given: true}}
    misuse: plaintext-password
    note: passwords are kept as they were typed
  - call: org.springframework.security.{crypto.password.{Md4,MessageDigest,LdapSha}PasswordEncoder,authentication.encoding.{Md5,Sha}PasswordEncoder}
    unless: *delegating
    misuse: weak-hash
    note: this way to hash passwords is broken

  - {call: "{org.springframework.security.<http>,*}.csrf", returns: org.springframework.security.<csrf>, flow: none}
  - call: org.springframework.security.<http>.csrf
    when: {0: {given: true}}
    callback: {function: 0, receives: 0}
    set: {"@configured": self}
    returns: org.springframework.security.<csrf>
  # With no session, the browser has nothing to send by itself.
  - {call: "*.sessionCreationPolicy", when: {0: {is: "*.STATELESS"}}, set: {"@stateless": 0}}
  - call: org.springframework.security.<csrf>.disable
    unless: {"@stateless": {given: true}}
    misuse: csrf-off
    note: requests are accepted without a CSRF token
  - call: org.springframework.security.<http>.{cors,authorizeHttpRequests,authorizeExchange,sessionManagement,formLogin,httpBasic,logout,headers,exceptionHandling}
    when: {0: {given: true}}
    returns: self
  - {call: org.springframework.security.config.annotation.web.configuration.EnableWebSecurity, when: {debug: true}, misuse: debug-mode, note: "each request is logged, with its credentials"}
  - {call: org.apache.shiro.web.mgt.CookieRememberMeManager.setCipherKey, sink: {hardcoded-credential: 0}}
