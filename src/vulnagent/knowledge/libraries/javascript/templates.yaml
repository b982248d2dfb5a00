library: EJS, Pug, Handlebars, Nunjucks, Swig and HTML escapers
language: javascript

aliases:
  jade: pug
  swig-templates: swig
  express.{Application,Response}.locals: builtins.<locals>

settings:
  - names: autoescape
    value: false
    misuse: autoescape-off
    note: templates no longer escape what they print

rows:
  - call:
      - "{ejs,pug,swig,twig,dot,hogan.js,ect}.{render,compile}"
      - handlebars.{compile,precompile}
      - nunjucks{,.Environment,.configure}.{renderString,compile}
      - "{dot,lodash}.template"
      - "{liquidjs.Liquid.parseAndRender,eta.Eta.renderString,velocityjs.render,lodash/template}"
    sink: {template-injection: 0}
    returns: template.Compiled
  - {call: template.Compiled, flow: none}
  - {call: mustache.render, flow: whole, flow_from: 0}
  - {call: "{ejs,pug,swig}.renderFile", sink: {path-traversal: 0}}
  - {call: handlebars.SafeString, sink: {xss: 0}}
  - call: handlebars.compile
    when: {"1[noEscape]": true}
    misuse: autoescape-off
    note: the template does not escape what it prints
  # The front end makes this call for each place where a template prints without escaping.
  - {call: builtins.<unescaped>, sink: {xss: 0}}
  # And this one where it escapes as the application has set it to.
  - {call: builtins.<output>, when: {"@autoescape": false}, sink: {xss: 0}}
  - {call: builtins.<output>, flow: none}
  - {call: [swig.setDefaults, swig.Swig], set: {"@autoescape": "0[autoescape]"}}
  - {call: "nunjucks.{configure,Environment}", set: {"@autoescape": "1[autoescape]"}}
  - call:
      - "{express.Response,koa.Context,nunjucks}.render"
      - "{ejs,pug,swig}.renderFile"
      - "{fastify.FastifyReply,@hapi/hapi.ResponseToolkit}.view"
      - builtins.<include>
    render:
      template: 0
      variables: 1+
      suffixes: &suffixes [.ejs, .pug, .jade, .hbs, .handlebars, .mustache, .njk, .swig, .html]
    flow: none
  - {call: "@nestjs/common.Render", render: {template: 0, suffixes: *suffixes}}
  - call: ["marked{,.marked}{,.parse}", showdown.Converter.makeHtml]
    flow: whole
    flow_from: 0

  - {call: markdown-it, keep: {html: "0[html]"}}
  - {call: "markdown-it.render{,Inline}", flow: whole, flow_from: 0}
  - {call: "markdown-it.render{,Inline}", unless: {self#html: true}, sanitises: [xss, dom-xss]}
  - call: &escapers
      - "{escape-html,escape-goat.htmlEscape,html-escaper.escape,html-entities.encode,entities.escape}"
      - "{he.encode,he.escape,lodash.escape,lodash/escape,validator.escape,ejs.escapeXML}"
      - handlebars{,.Utils}.escapeExpression
      - node-esapi.encoder.encodeForHTML{,Attribute}
    flow: whole
    sanitises: xss
    marks: html-escaped
  - {call: *escapers, sanitises: dom-xss}
  - call:
      - "{dompurify,isomorphic-dompurify,builtins.DOMPurify}.sanitize"
      - "{sanitize-html,xss,xss.filterXSS,striptags,insane,serialize-javascript,jsesc}"
      - xss-filters.{inHTMLData,inDoubleQuotedAttr,inSingleQuotedAttr,uriInHTMLData}
    flow: whole
    flow_from: 0
    sanitises: [xss, dom-xss]
  - {call: [badge-maker.makeBadge, "qrcode.{toString,toDataURL}", highlight.js.highlight], sanitises: [xss, dom-xss]}
  - call: [he.decode, html-entities.decode, lodash.unescape, validator.unescape]
    flow: whole
    marks: decoded
