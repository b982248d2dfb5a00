library: java.util.regex
language: java

rows:
  - {read: java.util.regex.Pattern.CASE_INSENSITIVE, constant: 2}
  - {read: java.util.regex.Pattern.MULTILINE, constant: 8}
  - {read: java.util.regex.Pattern.DOTALL, constant: 16}
  - {read: java.util.regex.Pattern.COMMENTS, constant: 64}
  - {call: java.util.regex.Pattern.quote, flow: whole, sanitises: regex-injection}
  - {call: java.util.regex.Matcher.quoteReplacement, effect: first}
  - call: java.util.regex.Pattern.compile
    sink: {regex-injection: 0}
    returns: java.util.regex.Pattern
    keep: {pattern: 0, flags: 1}
  - call: java.util.regex.Pattern.matches
    sink: {regex-injection: 0, catastrophic-regex: 1}
    effect: fullmatch
    flow_from: 1
  - call: java.util.regex.Pattern.matcher
    about: self#pattern
    sink: {catastrophic-regex: 0}
    returns: java.util.regex.Matcher
    flow: whole
    flow_from: 0
  - {call: java.util.regex.Pattern.split, flow: part, flow_from: 0, returns: list}
  - {call: java.util.regex.Matcher.matches, effect: fullmatch, about: self#pattern, flow_from: self}
  - {call: java.util.regex.Matcher.lookingAt, effect: match, about: self#pattern, flow_from: self}
  - {call: java.util.regex.Matcher.find, effect: search, about: self#pattern, flow_from: self}
  - {call: java.util.regex.Matcher.group, effect: findall, about: self#pattern, flow_from: self}
  - {call: java.util.regex.Matcher.replaceAll, effect: substitute, about: self#pattern, flow_from: [self, 0]}
  - {call: "java.util.regex.Matcher.{start,end,groupCount}", flow: none}

  - {call: "builtins.str.{matches,replaceAll,replaceFirst,split}", sink: {regex-injection: 0, catastrophic-regex: self}}
  - {call: builtins.str.matches, effect: fullmatch, flow_from: self}
  - {call: builtins.str.replaceAll, effect: substitute, flow_from: [self, 1]}
  - {call: builtins.str.replaceFirst, flow: part, flow_from: [self, 1], returns: str}
  - {call: builtins.str.split, flow: part, flow_from: self, returns: list}
  - {call: builtins.str.split, when: {0: /, 1: {given: false}}, effect: split, flow_from: self}
