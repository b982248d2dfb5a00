library: html, Bleach and nh3

rows:
  - call: html.escape
    flow: whole
    sanitises: xss
    marks: html-escaped
  - call: [bleach.clean, bleach.Cleaner.clean, bleach.sanitizer.Cleaner.clean, "nh3.{clean,clean_text}"]
    flow: whole
    sanitises: xss
  - call: html.unescape
    flow: whole
    marks: decoded
