library: FreeMarker, Velocity, Thymeleaf and other template engines
language: java

aliases:
  org.apache.velocity.app.VelocityEngine: org.apache.velocity.app.Velocity
  org.thymeleaf.{ITemplateEngine,spring5.SpringTemplateEngine,spring6.SpringTemplateEngine}: org.thymeleaf.TemplateEngine
  com.mitchellbosecke.pebble: io.pebbletemplates.pebble

rows:
  - {call: [freemarker.template.Template, freemarker.cache.StringTemplateLoader.putTemplate], sink: {template-injection: 1}}
  - {call: org.apache.velocity.app.Velocity.evaluate, sink: {template-injection: 3}}
  - call:
      - org.thymeleaf.TemplateEngine.process
      - io.pebbletemplates.pebble.PebbleEngine.getLiteralTemplate
      - com.hubspot.jinjava.Jinjava.{render,renderForResult}
      - com.github.jknack.handlebars.Handlebars.compileInline
      - groovy.text.{,Simple,GString,Streaming}TemplateEngine.createTemplate
      - org.apache.velocity.runtime.RuntimeServices.parse
    sink: {template-injection: 0}
  - {read: freemarker.template.Configuration.DISABLE_AUTO_ESCAPING_POLICY, constant: 20}
  - {call: freemarker.template.Configuration.setAutoEscapingPolicy, when: {0: 20}, misuse: autoescape-off, note: &raw no value is escaped}
  - {call: io.pebbletemplates.pebble.PebbleEngine.Builder.autoEscaping, when: {0: false}, misuse: autoescape-off, note: *raw}
