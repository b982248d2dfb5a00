library: Django templates

aliases:
  django.utils.html.mark_safe: django.utils.safestring.mark_safe
  django.utils.http.urlencode: urllib.parse.urlencode
  django.template.base.Template: django.template.Template
  django.template.context: django.template

rows:
  - call: [django.shortcuts.render, django.template.response.TemplateResponse]
    render: {template: 1|template_name|template, variables: 2|context}
    returns: django.http.HttpResponse
    flow: none
  - call: [django.shortcuts.render_to_response, django.template.response.SimpleTemplateResponse]
    render: {template: 0|template_name|template, variables: 1|context}
    returns: django.http.HttpResponse
    flow: none
  - call: django.template.loader.render_to_string
    render: {template: 0|template_name, variables: 1|context}
    flow: none
  - call: django.template.loader.get_template
    keep: {template: 0|template_name}
    returns: django.template.<file>
    flow: none
  - call: django.template.<file>.render
    render: {template: self#template, variables: 0|context}
    flow: none
  - call: django.template.Context
    effect: first
  - call:
      - django.template.Template
      - django.template.{Engine,engines.[],Engine.get_default}.from_string
    sink: {template-injection: 0|template_string|template_code}
    keep: {text: 0|template_string|template_code}
    returns: django.template.Template
  - call: django.template.Template.render
    unless: {self#text: {matches: '\|\s*safe\b|autoescape\s+off'}}
    sanitises: xss

  - call: django.utils.safestring.{mark_safe,SafeString,SafeText}
    sink: {xss: 0|s}
  # The arguments are escaped. The format is not.
  - call: django.utils.html.format_html
    sink: {xss: 0|format_string}
  - call: django.utils.html.format_html_join
    sink: {xss: 1|format_string}
  - call: django.utils.html.{escape,conditional_escape,escapejs,json_script}
    flow: whole
    sanitises: xss
