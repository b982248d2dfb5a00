library: CodeIgniter
language: php

aliases:
  php.{ci_model,mx_controller}: php.ci_controller
  CodeIgniter.RESTful.ResourceController: CodeIgniter.Controller

rows:
  - {read: php.ci_controller.$input, returns: CodeIgniter.HTTP.IncomingRequest}
  - {read: CodeIgniter.Controller.$request, returns: CodeIgniter.HTTP.IncomingRequest}
  - call:
      - CodeIgniter.HTTP.IncomingRequest.{get,post,get_post,post_get,cookie,input_stream,user_agent,get_request_header}
      - CodeIgniter.HTTP.IncomingRequest.get{Get,Post,Var,GetPost,PostGet,Cookie,JSON,RawInput,Body,HeaderLine}
    source: remote
  - {call: "CodeIgniter.HTTP.IncomingRequest.{get,post,get_post,post_get,cookie}", when: {1: true}, sanitises: xss}
  - {read: "{php.ci_controller,CodeIgniter.Model}.$db", returns: CodeIgniter.Database.BaseConnection}
  - {call: [Config.Database.connect, builtins.db_connect], returns: CodeIgniter.Database.BaseConnection}
  - {call: "CodeIgniter.Database.BaseConnection.{query,simple_query,simpleQuery}", sink: {sql-injection: 0}, source: stored}
  - {call: CodeIgniter.Database.BaseConnection.escape, flow: whole, sanitises: sql-injection}
  - call: CodeIgniter.Database.BaseConnection.{escape_str,escape_like_str,escapeString,escapeLikeString}
    flow: whole
    sanitises: sql-injection
    marks: sql-escaped
  - {call: "CodeIgniter.Database.BaseConnection.{where,or_where,having}", sink: {sql-injection: "0[top]"}, returns: self}
  - {call: "builtins.{esc,html_escape}", flow: whole, flow_from: 0, sanitises: xss, marks: html-escaped}
