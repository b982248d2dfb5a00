library: MarkupSafe

aliases:
  jinja2.Markup: markupsafe.Markup
  jinja2.escape: markupsafe.escape

rows:
  - call: markupsafe.Markup
    sink: {xss: 0}
  - call: ["markupsafe.{escape,escape_silent}", markupsafe.Markup.escape]
    flow: whole
    sanitises: xss
    marks: html-escaped
  - call: markupsafe.Markup.{format,join,%,+}
    returns: markupsafe.Markup
    flow: whole
    sanitises: xss
