"""One tolerant front end for Jinja, Django, Tornado and Mako templates."""

SUFFIXES = (".html", ".htm", ".xhtml", ".jinja", ".jinja2", ".j2", ".djhtml", ".tpl", ".tmpl", ".mako")
