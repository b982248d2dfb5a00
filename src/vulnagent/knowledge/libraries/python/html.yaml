library: html, Bleach, nh3 and Markdown

rows:
  - call: [html.escape, nh3.clean_text]
    unless: {1|quote: false}
    flow: whole
    sanitises: xss
    marks: html-escaped
  - call: [bleach.clean, bleach.Cleaner.clean, bleach.sanitizer.Cleaner.clean, nh3.clean]
    flow: whole
    sanitises: xss
    marks: tags-escaped
  - call: html.escape
    when: {1|quote: false}
    flow: whole
    sanitises: xss
    marks: tags-escaped
  # Markdown makes links of plain text, and `javascript:` is among their schemes.
  - call: [html.unescape, "markdown{,2}.markdown"]
    flow: whole
    marks: decoded
