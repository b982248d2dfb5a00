library: Jinja

aliases:
  jinja2.environment: jinja2
  jinja2.loaders: jinja2

extends:
  jinja2.sandbox.{,Immutable}SandboxedEnvironment: jinja2.Environment

rows:
  - call: &environment [jinja2.Environment, jinja2.Template, "jinja2.sandbox.{,Immutable}SandboxedEnvironment"]
    keep: {autoescape: autoescape, loader: loader}
  - call: *environment
    when: {autoescape: false}
    misuse: autoescape-off
    note: templates do not escape what they print
  - call: jinja2.Environment.autoescape=
    set: {autoescape: 0}
  - call: jinja2.Environment.{get_template,select_template,get_or_select_template}
    keep: {template: 0|name}
    returns: jinja2.<file>
    flow: none
  - call: jinja2.<file>.{render,render_async,stream,generate}
    render: {template: self#template, variables: [0, "**"], escapes: false, escapes_if: self#autoescape}
    flow: none

  - call: [jinja2.Template, jinja2.Environment.from_string]
    sink: {template-injection: 0|source}
    returns: jinja2.Template
  - call: jinja2.Environment.compile_expression
    sink: {template-injection: 0|source}
  # The sandbox stops the template from running code, but its text still becomes the page.
  - call: jinja2.sandbox.{,Immutable}SandboxedEnvironment.from_string
    returns: jinja2.Template
    flow: part
  - call: jinja2.Template.{render,render_async,stream,generate}
    when: {self#autoescape: {truthy: true}}
    sanitises: xss
  - call: jinja2.FileSystemLoader
    sink: {path-traversal: 0|searchpath}
  - call: jinja2.Environment.get_template
    when: {0|name: {matches: '\.html?$'}}
    unless: {self#autoescape: {given: true}, self#loader: {given: false}}
    misuse: autoescape-off
    note: this page is loaded by an environment that does not escape what it prints
