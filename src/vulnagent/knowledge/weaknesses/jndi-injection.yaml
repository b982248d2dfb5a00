rule: jndi-injection
title: JNDI injection
cwe: 74
severity: critical
sources: [remote]
reaches: a JNDI look-up
metacharacters: ":"

what: Input chooses the name that JNDI looks up, or the server that it asks.
why: >-
  A name such as `ldap://attacker/x` makes the application fetch an object from that server, which can load a class or
  start a chain of deserialisation.
advice: Choose the name from a fixed list, or put `java:comp/env/` in front of it.

language: java
bad: |
  import javax.naming.*;
  import org.springframework.web.bind.annotation.*;

  @RestController
  class Sources {
      @GetMapping("/source")
      boolean exists(@RequestParam String name) throws NamingException {
          return new InitialContext().lookup(name) != null;
      }
  }

better: |
  import javax.naming.*;
  import org.springframework.web.bind.annotation.*;

  @RestController
  class Sources {
      @GetMapping("/source")
      boolean exists(@RequestParam String name) throws NamingException {
          return new InitialContext().lookup("java:comp/env/jdbc/" + name) != null;
      }
  }
