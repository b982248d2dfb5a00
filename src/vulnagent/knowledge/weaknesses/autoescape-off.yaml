rule: autoescape-off
title: Template escaping turned off
cwe: 79
severity: medium

what: A template engine that renders HTML is set up not to escape its output.
why: Every value in every template then needs its own filter, and one omission is cross-site scripting.
advice: Turn `autoescape` on, and mark only trusted markup as safe.

bad: |
  from jinja2 import Environment, FileSystemLoader

  pages = Environment(loader=FileSystemLoader("templates"), autoescape=False)

better: |
  from jinja2 import Environment, FileSystemLoader

  pages = Environment(loader=FileSystemLoader("templates"), autoescape=True)
