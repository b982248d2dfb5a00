library: Mako and Chameleon

rows:
  # Mako does not escape unless a filter says so, so values pass through rendering.
  - call: mako.template.Template
    sink: {template-injection: 0|text, path-traversal: 1|filename}
    keep: {filters: default_filters, text: 0|text}
  - call: mako.lookup.TemplateLookup
    keep: {filters: default_filters}
  - call: mako.lookup.TemplateLookup.get_template
    returns: mako.template.Template
    flow: none
  - call: mako.lookup.TemplateLookup.put_string
    sink: {template-injection: 1|text}
  - call: mako.template.Template.{render,render_unicode}
    when: {self#filters: {contains: h}}
    sanitises: xss
  - call: mako.template.Template.{render,render_unicode}
    when: {self#text: {matches: '\|\s*h\b'}}
    sanitises: xss
  - call: chameleon.{PageTemplate,PageTextTemplate}
    sink: {template-injection: 0|body}
