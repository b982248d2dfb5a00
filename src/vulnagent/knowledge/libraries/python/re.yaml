library: re

aliases:
  regex: re

rows:
  - {read: "re.{I,IGNORECASE}", constant: 2}
  - {read: "re.{M,MULTILINE}", constant: 8}
  - {read: "re.{S,DOTALL}", constant: 16}
  - {read: "re.{U,UNICODE}", constant: 32}
  - {read: "re.{X,VERBOSE}", constant: 64}
  - {read: "re.{A,ASCII}", constant: 256}

  - call: re.escape
    sanitises: regex-injection
  - call: re.compile
    sink: {regex-injection: 0|pattern}
    returns: re.Pattern
    keep: {pattern: 0|pattern, flags: 1|flags}

  - call: re.{match,search,fullmatch,findall,finditer,split}
    about: 0|pattern
    sink: {regex-injection: 0|pattern, catastrophic-regex: 1|string}
    flow: part
    flow_from: 1|string
  - {call: re.match, effect: match, about: 0|pattern, flow_from: 1|string}
  - {call: "re.{findall,finditer}", effect: findall, about: 0|pattern, flow_from: 1|string}
  - {call: re.search, effect: search, about: 0|pattern, flow_from: 1|string}
  - {call: re.fullmatch, effect: fullmatch, about: 0|pattern, flow_from: 1|string}
  - call: re.{sub,subn}
    about: 0|pattern
    sink: {regex-injection: 0|pattern, catastrophic-regex: 2|string}
    effect: substitute
    flow_from: [2|string, 1|repl]

  - call: re.Pattern.{match,search,fullmatch,findall,finditer,split}
    about: self#pattern
    sink: {catastrophic-regex: 0|string}
    flow: part
    flow_from: 0|string
  - {call: re.Pattern.match, effect: match, about: self#pattern, flow_from: 0|string}
  - {call: "re.Pattern.{findall,finditer}", effect: findall, about: self#pattern, flow_from: 0|string}
  - {call: re.Pattern.search, effect: search, about: self#pattern, flow_from: 0|string}
  - {call: re.Pattern.fullmatch, effect: fullmatch, about: self#pattern, flow_from: 0|string}
  - call: re.Pattern.{sub,subn}
    about: self#pattern
    sink: {catastrophic-regex: 1|string}
    effect: substitute
    flow_from: [1|string, 0|repl]
