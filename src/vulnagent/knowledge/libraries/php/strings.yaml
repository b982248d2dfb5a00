library: PHP's functions on text
language: php

rows:
  - {read: builtins.ENT_NOQUOTES, constant: 0}
  - {read: builtins.ENT_COMPAT, constant: 2}
  - {read: builtins.ENT_QUOTES, constant: 3}
  - {read: builtins.ENT_HTML401, constant: 0}
  - {read: builtins.ENT_IGNORE, constant: 4}
  - {read: builtins.ENT_SUBSTITUTE, constant: 8}
  - {read: builtins.ENT_XML1, constant: 16}
  - {read: builtins.ENT_XHTML, constant: 32}
  - {read: builtins.ENT_HTML5, constant: 48}
  # With no flags both kinds of quote are escaped, as they are since PHP 8.1.
  - call: &escape builtins.{htmlspecialchars,htmlentities}
    flow: whole
    flow_from: 0|string
    sanitises: xxe
  - call: *escape
    unless: {1|flags: [0, 4, 8, 16, 24, 32, 40, 48, 56, 2, 6, 10, 18, 26, 34, 42, 50, 58]}
    sanitises: xss
    marks: html-escaped
  - call: *escape
    when: {1|flags: [0, 4, 8, 16, 24, 32, 40, 48, 56]}
    sanitises: xss
    marks: [html-escaped, tags-escaped]
  - {call: *escape, when: {1|flags: [2, 6, 10, 18, 26, 34, 42, 50, 58]}, sanitises: xss, marks: [html-escaped, quotes-escaped]}
  - call: *escape
    when: {1|flags: [3, 7, 11, 19, 27, 35, 43, 51, 59]}
    sanitises: [sql-injection, xpath-injection]
    marks: sql-escaped
  - call: builtins.strip_tags
    unless: {1|allowed_tags: {truthy: true}}
    sanitises: xss
    marks: [html-escaped, tags-escaped]
  - call: [php.htmlpurifier.purify, "*.purify", voku.helper.AntiXSS.xss_clean]
    flow: whole
    flow_from: 0
    sanitises: xss
  - call: builtins.addslashes
    flow: whole
    sanitises: [sql-injection, code-injection]
    marks: sql-escaped
  - call: builtins.{urlencode,rawurlencode,http_build_query,bin2hex}
    flow: whole
    sanitises: all
  - call: builtins.base64_encode
    flow: whole
    sanitises: [xss, sql-injection, command-injection, code-injection, header-injection, ldap-injection, xpath-injection]
  - {call: builtins.json_encode, flow: whole, flow_from: 0}
  - {call: builtins.json_encode, when: {1|flags: {given: true}}, sanitises: xss, note: it is written as JSON}
  - {call: builtins.json_encode, unless: {1|flags: {given: true}}, sanitises: xss, marks: json-escaped, note: it is written as JSON}
  # Between a script's quotes, it must escape the quote, the backslash and the end of the script.
  - call: builtins.addcslashes
    when: {1|characters: {matches: "(?s)(?=.*['\"])(?=.*\\\\)(?=.*/)"}}
    flow: whole
    flow_from: 0
    sanitises: xss
    marks: json-escaped
  - call: builtins.json_decode
    flow: whole
    flow_from: 0
    marks: decoded
  - call:
      - builtins.{urldecode,rawurldecode,base64_decode,hex2bin,html_entity_decode,htmlspecialchars_decode}
      - builtins.{stripslashes,stripcslashes,quoted_printable_decode,convert_uudecode,str_rot13}
      - builtins.{gzinflate,gzuncompress,gzdecode}
    flow: whole
    flow_from: 0
    marks: decoded
  - {call: builtins.parse_str, flow: part, flow_from: 0, marks: decoded}

  - {call: "builtins.{trim,ltrim,rtrim,chop}", effect: same, as: [0]}
  - call:
      - builtins.{strtolower,strtoupper,mb_strtolower,mb_strtoupper,ucfirst,lcfirst,ucwords,mb_convert_case,mb_trim}
      - builtins.{utf8_encode,utf8_decode,mb_convert_encoding,nl2br,wordwrap,strip_tags,addcslashes,quotemeta}
      - builtins.{gzdeflate,gzcompress,gzencode}
    flow: whole
    flow_from: 0
  - {call: "builtins.{gettext,_}", effect: first}
  - {call: builtins.sprintf, operator: "%", as: 0+}
  - {call: builtins.vsprintf, flow: part}
  - {call: builtins.str_contains, operator: in, as: [1, 0]}
  - {call: builtins.iconv, flow: whole, flow_from: 2}
  - call:
      - builtins.{substr,mb_substr,mb_strimwidth,mb_strcut,strstr,stristr,strrchr,strpbrk,strrev,str_repeat,str_shuffle}
      - builtins.{str_split,mb_str_split,chunk_split,strtok,str_getcsv,sscanf}
    flow: part
    flow_from: 0
  - {call: "builtins.{str_pad,substr_replace,ngettext,pack,unpack}", flow: part}
  - call:
      - builtins.{strlen,mb_strlen,mb_strwidth,str_word_count,substr_count,strspn,strcspn,similar_text}
      - builtins.{,mb_,iconv_}{strpos,stripos,strrpos,strripos}
      - builtins.{strcmp,strcasecmp,strncmp,strncasecmp,strnatcmp,strnatcasecmp,substr_compare}
      - builtins.{mb_detect_encoding,mb_check_encoding,preg_last_error,json_last_error,json_last_error_msg}
    flow: none
  - {call: "builtins.{str_replace,str_ireplace}", effect: replace, as: [2, 0, 1]}
  - {call: builtins.strtr, unless: {2: {given: true}}, effect: translate, as: [0, 1]}
  - {call: builtins.strtr, flow: part}
  - {call: builtins.str_starts_with, effect: starts-with, as: [0, 1]}
  - {call: builtins.str_ends_with, effect: ends-with, as: [0, 1]}
  - {call: builtins.explode, effect: split, flow_from: self, as: [1, 0, 2]}
  - {call: "builtins.{implode,join}", when: {1: {given: true}}, effect: join, as: [0, 1]}
  - {call: "builtins.{implode,join}", flow: part}

  # The front end wraps each pattern in `<pattern>`, which takes off its delimiters.
  - {call: builtins.<pattern>, effect: delimited}
  - {call: builtins.preg_quote, flow: whole, flow_from: 0, sanitises: regex-injection}
  - call: builtins.{preg_match,preg_match_all,preg_replace,preg_replace_callback,preg_split,preg_grep,preg_filter}
    sink: {regex-injection: 0}
  - {call: "builtins.{preg_match,ereg,eregi}", effect: search, flow_from: 1, returns: list}
  - {call: builtins.preg_match_all, effect: findall, flow_from: 1}
  - {call: "builtins.{preg_split,preg_grep,split}", flow: part, flow_from: 1}
  - call: builtins.{preg_replace,preg_filter,ereg_replace,eregi_replace,mb_ereg_replace}
    effect: substitute
    flow_from: [2, 1]
  - call: builtins.preg_replace
    when: {0: {matches: '^\(\?#\w*e'}}
    sink: {code-injection: [1, 2]}
    note: before PHP 7 the `e` modifier runs the replacement as code
  - call: builtins.preg_replace_callback
    callback: {function: 1, arguments: 2}
    flow: part
    flow_from: 2
