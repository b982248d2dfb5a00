# Functions are `builtins.<name in lower case>`, and classes of the global namespace `php.<name in lower case>`.
# A property keeps its `$`. Names in angle brackets stand for constructs of the language.
library: PHP's own constructs and functions
language: php

aliases:
  php.<function>: builtins

extends:
  builtins.{tuple,set,dict,generator}: builtins.list

# What is stored on these anywhere is seen everywhere.
applications: builtins.$GLOBALS

styles:
  page: {pages: true}

rows:
  # The front end names this in a file that does more than declare things.
  - {call: builtins.<page>, route: {style: page}}
  # A page names a password mostly as a form's field, so a secret counts only where it is sent as data.
  - call: builtins.<echo>
    sink: {xss: "*"}
    only: [remote, local, library, stored, error]
  - {call: builtins.<echo json>, sink: {response: 0}}
  - call: builtins.{exit,die}
    sink: {xss: 0}
    effect: never-returns
    roles: rejects
  - call: builtins.{print_r,var_export}
    unless: {1|return: {truthy: true}}
    sink: {xss: 0}
  - call: builtins.{print_r,var_export}
    flow: whole
    flow_from: 0
  - {call: builtins.var_export, sanitises: code-injection}
  - call: builtins.{var_dump,debug_zval_dump}
    sink: {xss: "*"}

  - call: builtins.<include>
    sink: {file-inclusion: 0}
  - {call: builtins.<include>, effect: include}
  - call: builtins.{virtual,opcache_compile_file,spl_autoload,set_include_path}
    sink: {file-inclusion: 0}
  - {call: "builtins.{extract,<extract>,get_defined_vars}", effect: extract}
  - {call: builtins.<set variable>, effect: extract, as: [self, 1]}
  - call: builtins.extract
    unless: {1|flags: [1, 3]}
    sink: {mass-assignment: "0[keys]"}
    note: each key becomes a variable, and can replace any other
  - {read: builtins.EXTR_SKIP, constant: 1}
  - {read: builtins.EXTR_PREFIX_ALL, constant: 3}
  - call: builtins.<set variable>
    sink: {mass-assignment: 0}
    note: it names the variable that is set, and can replace any other

  - call: builtins.{eval,create_function,runkit_function_add}
    sink: {code-injection: "*"}
  - call: builtins.assert
    sink: {code-injection: "0[top]"}
    note: before PHP 8 a text that is asserted is run as code
  - {call: builtins.<class>, sink: {code-injection: "0[top]"}, without: prefixed, note: it names the class that is made}
  - call: builtins.<callee>
    sink: {code-injection: "0[top]"}
    without: prefixed
    note: it names the function that is called
  - {call: "builtins.{<callee>,<class>}", when: {0: &known {is: [project, "*"]}}, effect: first}
  - {call: "builtins.{<callee>,<class>}", unless: {0: *known}, returns: php.<unknown>, flow: none}
  # A function that is picked as the program runs is mostly a plug-in's, whose result is its own.
  - {call: php.<unknown>, flow: none}
  - call: [builtins.call_user_func, builtins.forward_static_call]
    callback: {function: 0, arguments: 1+}
  - call: [builtins.call_user_func_array, builtins.forward_static_call_array]
    callback: {function: 0, spread: 1}
  - call: builtins.{register_shutdown_function,register_tick_function}
    callback: {function: 0, arguments: 1+}
  - {call: "php.closure.{fromCallable,bind}", effect: first}
  # The linker finds classes, so an autoloader need not run.
  - {call: builtins.spl_autoload_register, effect: first}
  - call: builtins.unserialize
    unless: {"1[allowed_classes]": {given: true}}
    sink: {unsafe-deserialization: 0|data}
  - call: builtins.unserialize
    when: {"1[allowed_classes]": true}
    sink: {unsafe-deserialization: 0|data}
  - call: builtins.{igbinary_unserialize,wddx_deserialize,session_decode}
    sink: {unsafe-deserialization: 0}
  - call: builtins.{serialize,unserialize,yaml_parse,yaml_emit,parse_ini_string}
    flow: whole
    flow_from: 0

  - {call: builtins.serialize, sanitises: unsafe-deserialization, note: the program serialises it itself}

  - {call: builtins.<throw>, effect: never-returns}
  - {call: "php.<enum>.{from,tryFrom}", sanitises: all}
  - {call: builtins.<parent>, effect: super}
  - {call: builtins.<member>, effect: getattr}
  - {call: builtins.<set member>, effect: setattr}
  - {call: builtins.<clone>, effect: copy}
  - {call: builtins.get_object_vars, flow: whole}
  - call: builtins.<caught>
    when: {0: {is: ["php.{exception,throwable,error,errorexception,pdoexception,mysqli_sql_exception}"]}}
    unless: {0: {is: project}} # its text was written for the user
    returns: php.<caught>
    flow: none
  - {call: builtins.<caught>, flow: none}
  - {call: "php.<caught>.{getMessage,__toString}", source: error}
  - call: ["php.<caught>.{getTraceAsString,getTrace}", builtins.debug_backtrace]
    source: error
    marks: trace
  - call: ["php.<caught>.{getCode,getLine}", "*.{getCode,getLine}"]
    flow: none

  - {read: builtins.DIRECTORY_SEPARATOR, constant: /}
  - {read: builtins.PHP_EOL, constant: "\n"}

  - call: builtins.{intval,floatval,doubleval}
    flow: part
    flow_from: 0
    sanitises: all
    note: it is made a number
  - {call: builtins.<number>, effect: first}
  - {call: builtins.<number>, unless: {0: {is: list}}, sanitises: all, note: it is used as a number}
  - call:
      - builtins.{boolval,abs,round,floor,ceil,intdiv,fmod,pow,sqrt,number_format,array_sum,array_product,range}
      - builtins.{hexdec,octdec,bindec,dechex,decbin,decoct,base_convert,ip2long,long2ip,strtotime,mktime,gmmktime}
      - builtins.{bcadd,bcsub,bcmul,bcdiv,bcmod,bcpow,gmp_intval,levenshtein,soundex,metaphone,version_compare}
    sanitises: all
  - call: builtins.isset
    sanitises: all
    note: only whether it is set is used
  - {call: builtins.ord, flow: whole, marks: code-point, sanitises: all}
  - {call: builtins.chr, flow: whole, marks: decoded}
  - {call: builtins.strval, effect: text, sanitises: nosql-injection, note: it is made a text}
  - {call: "builtins.{min,max}", flow: part}
  - call: builtins.{date,gmdate,date_format,strftime,gmstrftime,idate}
    flow: part
    flow_from: 0
  - call: ["php.{datetime,datetimeimmutable}{,.createFromFormat}", "builtins.{date_create,date_create_from_format}"]
    flow: none
  - call: builtins.{is_numeric,is_int,is_integer,is_long,is_float,is_double,is_bool,is_null,checkdate,strtotime}
    guard: {of: 0}
  - call: builtins.ctype_{digit,alpha,alnum,xdigit,lower,upper}
    guard: {of: 0}
  - call: builtins.{is_string,is_scalar}
    guard: {of: 0, clears: nosql-injection}
  - call:
      - builtins.{is_array,is_object,is_callable,is_resource,is_iterable,is_countable,is_a,is_subclass_of,gettype,get_class}
      - builtins.{get_debug_type,defined,constant,function_exists,class_exists,method_exists,property_exists}
      - builtins.{extension_loaded,ini_get,error_reporting,set_time_limit,spl_object_hash,spl_object_id,headers_sent}
      - builtins.{ob_start,ob_get_clean,ob_get_contents,ob_end_clean,ob_end_flush,func_num_args,<instanceof>,define}
      - builtins.<loosely equal>
    flow: none
  - {call: builtins.define, effect: first, flow_from: 1}

  - call: builtins.{ini_set,ini_alter}
    when: {0: display_errors, 1: [1, "1", "on", "On", "true", stdout]}
    misuse: debug-mode
    note: PHP's own errors are shown to whoever makes the request
  - call: builtins.phpinfo
    misuse: debug-mode
    note: the page shows the server's configuration and environment
  - call: builtins.{ini_set,ini_alter}
    when: {0: session.cookie_httponly, 1: &off [0, "0", "off", "Off", "false"]}
    misuse: cookie-not-httponly
    note: the session cookie lacks the HttpOnly flag
  - call: builtins.{ini_set,ini_alter}
    when: {0: session.cookie_secure, 1: *off}
    misuse: cookie-not-secure
    note: the session cookie lacks the Secure flag

  - call: [builtins.error_log, builtins.trigger_error]
    sink: {log: 0}
  - call: builtins.syslog
    sink: {log: 1}
  - call: "{Psr.Log.LoggerInterface,Monolog.Logger}.{debug,info,notice,warning,error,critical,alert,emergency,log}"
    sink: {log: "*"}
  - call: builtins.{sleep,usleep,apcu_fetch,apcu_store,apcu_add,apcu_delete}
    roles: harmless
    flow: none
