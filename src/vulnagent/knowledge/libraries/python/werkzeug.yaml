library: Werkzeug

aliases:
  werkzeug.Request: flask.Request
  werkzeug.Response: werkzeug.wrappers.Response
  werkzeug.wrappers.Request: flask.Request
  werkzeug.secure_filename: werkzeug.utils.secure_filename
  werkzeug.utils.redirect: flask.redirect
  werkzeug.utils.send_file: flask.send_file
  werkzeug.utils.send_from_directory: flask.send_from_directory
  werkzeug.utils.escape: markupsafe.escape
  werkzeug.utils.safe_join: werkzeug.security.safe_join
  werkzeug.exceptions.abort: flask.abort
  werkzeug.urls.url_parse: urllib.parse.urlparse
  flask.safe_join: werkzeug.security.safe_join

extends:
  werkzeug.wrappers.Response: web.Response

rows:
  - call: werkzeug.<uploads>.{get,[]}
    returns: werkzeug.datastructures.FileStorage
    flow: part
    flow_from: self
  - call: werkzeug.<uploads>.{getlist,values}
    elements: werkzeug.datastructures.FileStorage
    flow: part
    flow_from: self
  - call: werkzeug.datastructures.FileStorage.save
    sink: {path-traversal: 0|dst}
    roles: [opens, writes]

  # Unlike Flask's, this response is plain text by default.
  - call: werkzeug.wrappers.Response
    sink: {response: 0|response}
  - call: werkzeug.wrappers.Response
    when: {3|mimetype|content_type: {matches: html}}
    sink: {xss: 0|response}
  - call: werkzeug.exceptions.{BadRequest,Unauthorized,Forbidden,NotFound,InternalServerError}
    roles: rejects
    sink: {response: 0|description}

  - call: werkzeug.utils.secure_filename
    # Not `all`: the file of that name may hold what the same caller uploaded.
    sanitises:
      [path-traversal, command-injection, argument-injection, sql-injection, code-injection, template-injection,
       header-injection, xss, ssrf, open-redirect, regex-injection, session-trust]
  - call: werkzeug.security.safe_join
    sink: {path-traversal: 0|directory}
    flow: whole
    flow_from: 1+
    sanitises: path-traversal
  - call: werkzeug.security.generate_password_hash
    sink: {hardcoded-credential: 0|password}
  - call: werkzeug.security.generate_password_hash
    when: {1|method: {matches: "^(md5|sha1|sha224|sha256|sha384|sha512)$"}}
    sink: {digest: 0|password}
  - call: werkzeug.security.{check_password_hash,safe_str_cmp}
    roles: verifies
    flow: none

  - call: werkzeug.debug.DebuggedApplication
    when: {1|evalex: true}
    misuse: debug-mode
    note: the interactive debugger is on
  - call: [werkzeug.run_simple, werkzeug.serving.run_simple]
    when: {use_debugger: true}
    misuse: debug-mode
    note: the server runs with its debugger on
