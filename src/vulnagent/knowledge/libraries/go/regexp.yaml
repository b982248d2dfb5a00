library: regexp and regexp2
language: go

aliases:
  github.com/dlclark/regexp2: regexp2

extends:
  regexp2.Regexp: regexp.Regexp

rows:
  # The standard engine takes linear time whatever the pattern, so only regexp2 has sinks.
  - {call: "regexp.{Compile,MustCompile}{,POSIX}", returns: regexp.Regexp, keep: {pattern: 0}, flow: none}
  - {call: "regexp.Match{,String}", effect: search, about: 0, flow_from: 1}
  - call: ["regexp.Regexp.{Match,MatchString,Find,FindString}", regexp2.Regexp.MatchString]
    effect: search
    about: self#pattern
    flow_from: 0
  - {call: "regexp.Regexp.Find{,String}Submatch", effect: search, about: self#pattern, flow_from: 0, returns: list}
  - {call: "regexp.Regexp.FindAll{,String}{,Submatch}", effect: findall, about: self#pattern, flow_from: 0}
  - {call: "regexp.Regexp.ReplaceAll{,Literal}{,String}", effect: substitute, about: self#pattern, flow_from: [0, 1]}
  - {call: "regexp.Regexp.{Split,ReplaceAllStringFunc,ReplaceAllFunc}", flow: part, flow_from: 0}
  - {call: [regexp.QuoteMeta, regexp2.Escape], flow: part, sanitises: regex-injection}

  - {call: "regexp2.{Compile,MustCompile}", sink: {regex-injection: 0}, returns: regexp2.Regexp, keep: {pattern: 0}}
  - {call: "regexp2.Regexp.{MatchString,FindStringMatch,Replace}", sink: {catastrophic-regex: 0}, about: self#pattern}
