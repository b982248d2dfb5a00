library: html/template, text/template, Pongo2, templ and bluemonday
language: go

aliases:
  html/template: template
  text/template: plain
  plain.{HTMLEscapeString,HTMLEscaper}: html.EscapeString
  template.{HTMLEscapeString,HTMLEscaper}: html.EscapeString
  golang.org/x/net/html: html
  github.com/flosch/pongo2{,/v4,/v5,/v6}: pongo2
  github.com/microcosm-cc/bluemonday: bluemonday
  github.com/russross/blackfriday{,/v2}: blackfriday

rows:
  - call: ["template{,.Template}.{New,Parse,ParseFiles,ParseGlob,ParseFS}", "template.Template.{Funcs,Lookup,Delims,Option,Clone}", template.Must]
    returns: template.Template
    flow: none
  - call: ["plain{,.Template}.{New,Parse,ParseFiles,ParseGlob,ParseFS}", "plain.Template.{Funcs,Lookup,Delims,Option,Clone}", plain.Must]
    returns: plain.Template
    flow: none
  - call: ["{template,plain}.Template.Parse", "pongo2{,.TemplateSet}.From{String,Bytes}", "github.com/aymerick/raymond.{Parse,MustParse,Render}"]
    sink: {template-injection: 0}
  - {call: "{template,plain}{,.Template}.{ParseFiles,ParseGlob}", sink: {path-traversal: "*"}}

  # These types tell html/template not to escape, so the conversion is the sink, wherever its result is used.
  - {call: ["template.{HTML,HTMLAttr,JS,JSStr,CSS,URL,Srcset}", "github.com/a-h/templ.{Raw,SafeURL}", pongo2.AsSafeValue], sink: {xss: 0}}
  - {call: "template.Template.Execute{,Template}", flow: none}
  # A template whose text is known escapes if each value that it prints is piped to an escaper.
  - {call: plain.Template.Parse, keep: {text: 0}}
  - {call: plain.Must, keep: {text: 0#text}}
  - call: plain.Template.Execute
    when: {0: &page {is: http.ResponseWriter}}
    unless: &harmless
      self#text: &escaped {matches: '(?s)\A(?!.*(\x00|\{\{(?!-?\s*(if|else|end|range|with|define|html|js)\b|[^}]*\|\s*(html|js|urlquery)\b)))'}
      0#type: {matches: '^(?!.*(html|svg))\w+/'}
    sink: {xss: 1}
    note: &raw text/template escapes nothing
  - {call: plain.Template.ExecuteTemplate, when: {0: *page}, unless: *harmless, sink: {xss: 2}, note: *raw}
  - {call: plain.Template.Execute, unless: {0: *page, self#text: *escaped}, effect: absorb, into: 0, flow_from: 1}
  - {call: plain.Template.ExecuteTemplate, unless: {0: *page, self#text: *escaped}, effect: absorb, into: 0, flow_from: 2}
  - {call: "plain.Template.Execute{,Template}", flow: none}
  # A writer of any other kind is a page's if it is given a page's tags.
  - call: "*.Write{,String}"
    when: {0: {matches: '(?i)<(a|img|div|span|p|h[1-6]|li|td|th|pre|code|b|em|strong|input|form|option|script|iframe|body)[\s>]'}}
    sink: {xss: 0}

  - {call: html.EscapeString, flow: whole, sanitises: xss, marks: html-escaped}
  - {call: html.UnescapeString, flow: whole, marks: decoded}
  - {call: "{template,plain}.{JSEscapeString,JSEscaper,URLQueryEscaper}", flow: whole, sanitises: xss}
  - {call: "{template,plain}.{HTMLEscape,JSEscape}", flow: none}
  - {call: "bluemonday.{NewPolicy,UGCPolicy,StrictPolicy,StripTagsPolicy}", returns: bluemonday.Policy}
  - {call: "{bluemonday.Policy,*}.Sanitize{,Bytes,Reader}", flow: whole, sanitises: xss}
  # Markdown may hold any HTML.
  - {call: ["blackfriday.{Run,Markdown,MarkdownBasic,MarkdownCommon}", github.com/gomarkdown/markdown.ToHTML], flow: part, flow_from: 0}
