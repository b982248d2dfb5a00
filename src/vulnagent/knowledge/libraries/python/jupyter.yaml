library: Jupyter Server

aliases:
  notebook.utils: jupyter_server.utils
  notebook.base.handlers: jupyter_server.base.handlers

extends:
  jupyter_server.base.handlers.{Jupyter,IPython,API,Authenticated}Handler: tornado.web.RequestHandler

rows:
  - call: jupyter_server.utils.url_path_join
    unless: {2: {given: true}}
    operator: concat
    as: [0, {constant: /}, 1]
  - call: jupyter_server.utils.url_path_join
    when: {2: {given: true}}
    operator: concat
    as: [0, {constant: /}, 1, {constant: /}, 2+]
  - {call: jupyter_server.utils.ensure_async, effect: first}
