library: PHP's superglobals, sessions and headers
language: php

aliases:
  builtins.$HTTP_GET_VARS: builtins.$_GET
  builtins.$HTTP_POST_VARS: builtins.$_POST
  builtins.$HTTP_COOKIE_VARS: builtins.$_COOKIE
  builtins.$HTTP_SERVER_VARS: builtins.$_SERVER

applications: builtins.$_SESSION

rows:
  - read: builtins.{$_GET,$_POST,$_REQUEST}
    source: remote
  - read: builtins.$_COOKIE
    source: remote
    marks: cookie
  - read: builtins.$HTTP_RAW_POST_DATA
    source: remote
  - call: builtins.{getallheaders,apache_request_headers}
    source: remote
  - call: &server [builtins.getenv, "builtins.$_SERVER.[]"]
    when:
      0:
        matches: ^(HTTP_(?!HOST$)|(ORIG_)?PATH_INFO|PHP_AUTH_|(REDIRECT_)?QUERY_STRING|CONTENT_TYPE|PATH_TRANSLATED)
    source: remote
  - call: *server
    when: {0: [REQUEST_URI, PHP_SELF, REDIRECT_URL, SCRIPT_URI, SCRIPT_URL]}
    source: remote
    sanitises: [open-redirect, header-injection]
    marks: prefixed
    note: it is the address that the request was sent to
  - {call: *server, flow: none}
  - {call: "builtins.$_SERVER.[]", when: {0: argv}, source: local}
  - {call: "builtins.{getenv,getopt,readline,$_ENV.[]}", source: local}
  - {read: "builtins.{,$GLOBALS.}$argv", source: local}

  - {call: "builtins.$_FILES.[]", returns: php.<upload>, flow: none}
  - {read: builtins.$_FILES, returns: builtins.$_FILES, elements: php.<upload>}
  - call: php.<upload>.[]
    when: {0: name}
    source: remote
    marks: upload
    sanitises: path-traversal
    note: PHP keeps only the last part of an upload's name
  - {call: "php.<upload>.[]", when: {0: [type, full_path]}, source: remote}
  - {call: "php.<upload>.[]", when: {0: tmp_name}, returns: php.<uploaded file>}
  - {call: "php.<upload>.[]", flow: none}
  - call: builtins.{move_uploaded_file,copy,rename}
    sink: {unrestricted-upload: 1}
    needs: upload
  - call: builtins.file_put_contents
    sink: {unrestricted-upload: 0}
    needs: upload

  - {read: builtins.FILTER_VALIDATE_INT, constant: 257}
  - {read: "builtins.FILTER_VALIDATE_{BOOL,BOOLEAN}", constant: 258}
  - {read: builtins.FILTER_VALIDATE_FLOAT, constant: 259}
  - {read: builtins.FILTER_VALIDATE_EMAIL, constant: 274}
  - {read: builtins.FILTER_VALIDATE_IP, constant: 275}
  - {read: builtins.FILTER_VALIDATE_MAC, constant: 276}
  - {read: "builtins.FILTER_SANITIZE_{STRING,STRIPPED}", constant: 513}
  - {read: builtins.FILTER_SANITIZE_ENCODED, constant: 514}
  - {read: builtins.FILTER_SANITIZE_SPECIAL_CHARS, constant: 515}
  - {read: builtins.FILTER_SANITIZE_EMAIL, constant: 517}
  - {read: builtins.FILTER_SANITIZE_NUMBER_INT, constant: 519}
  - {read: builtins.FILTER_SANITIZE_NUMBER_FLOAT, constant: 520}
  - {read: "builtins.FILTER_SANITIZE_{ADD_SLASHES,MAGIC_QUOTES}", constant: 523}
  - {read: builtins.FILTER_SANITIZE_FULL_SPECIAL_CHARS, constant: 522}
  - {call: "builtins.{filter_input,filter_input_array}", source: remote}
  - {call: "builtins.{filter_var,filter_var_array}", flow: whole, flow_from: 0}
  - {call: builtins.filter_var, when: {1: [257, 259, 276]}, guard: {of: 0}}
  # An address may be an internal one, unless flags rule those out.
  - {call: builtins.filter_var, when: {1: 275, 2: {given: true}}, guard: {of: 0}}
  - call: builtins.filter_var
    when: {1: 275}
    unless: {2: {given: true}}
    guard: {of: 0, clears: [xss, sql-injection, command-injection, argument-injection, code-injection, path-traversal, header-injection, ldap-injection, xpath-injection, regex-injection, session-trust]}
  - call: builtins.filter_var
    when: {1: 274}
    guard: {of: 0, clears: [xss, header-injection, path-traversal]}
  - {call: "builtins.filter_{var,var_array,input_array}", when: {1: &plain [257, 258, 259, 275, 276, 514, 519, 520]}, sanitises: all}
  - {call: builtins.filter_input, when: {2: *plain}, sanitises: all}
  - {call: "builtins.filter_{var,var_array,input_array}", when: {1: &html [513, 515, 522]}, sanitises: xss, marks: html-escaped}
  - {call: builtins.filter_input, when: {2: *html}, sanitises: xss, marks: html-escaped}
  - {call: "builtins.filter_{var,var_array,input_array}", when: {1: &quotes [513, 515, 522, 523]}, sanitises: sql-injection, marks: sql-escaped}
  - {call: builtins.filter_input, when: {2: *quotes}, sanitises: sql-injection, marks: sql-escaped}
  - {call: builtins.filter_var, when: {1: 517}, sanitises: [xss, header-injection]}
  - {call: builtins.filter_input, when: {2: [274, 517]}, sanitises: [xss, header-injection]}

  - call: builtins.$_SESSION.[]
    source: identity
  - call: builtins.$_SESSION.[]=
    sink: {session-trust: 1}

  # `header` itself refuses a line break.
  - {call: builtins.<redirect>, sink: {open-redirect: 0}}
  - {call: builtins.<redirect>, when: {0: {matches: "(?i)(log|sign)[-_]?in"}}, roles: rejects}
  - call: builtins.header
    when: {0: {matches: '(?i)^\s*(location|refresh)\s*:'}}
    sink: {open-redirect: 0}
  - call: builtins.header
    when: {0: {matches: '(?i)^access-control-allow-origin\s*:\s*\*'}}
    misuse: permissive-cors
    note: every origin may read the response
  - call: builtins.header
    when: {0: {matches: "(?i)^access-control-allow-origin"}}
    sink: {permissive-cors: 0}
  - call: builtins.header
    when: {0: {matches: '(?i)^(HTTP/\S+|status:) 40[13]'}}
    roles: rejects
  - {call: builtins.header, flow: none}
  - {call: builtins.http_response_code, when: {0: [401, 403]}, roles: rejects}
  - call: builtins.{setcookie,setrawcookie}
    unless: {5|secure: {truthy: true}, "2|options[secure]": {truthy: true}}
    misuse: cookie-not-secure
    note: the cookie lacks the Secure flag
  - call: builtins.{setcookie,setrawcookie}
    unless: {6|httponly: {truthy: true}, "2|options[httponly]": {truthy: true}}
    misuse: cookie-not-httponly
    note: the cookie lacks the HttpOnly flag
  - call: builtins.{mail,mb_send_mail}
    sink: {header-injection: "3[top]"}
  - call: builtins.{mail,mb_send_mail}
    sink: {command-injection: 4}
    note: it becomes options of sendmail, which can write files
