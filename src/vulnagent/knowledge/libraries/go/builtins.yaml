library: Go's built-in functions and types
language: go

aliases:
  builtins.string: builtins.str
  builtins.{int8,int16,int32,int64,uint,uint8,uint16,uint32,uint64,uintptr,float32,float64,bool}: builtins.int

extends:
  "*": [builtins.dict, builtins.chan]
  builtins.{tuple,chan}: builtins.list

rows:
  - {call: builtins.str, effect: text}
  - {call: builtins.int, folds: int, flow: whole, sanitises: all, note: it is a number}
  - {call: "builtins.<token>", sanitises: all}
  - {call: ["builtins.{byte,rune,any,error}", "builtins.<same>"], effect: first}
  - {call: builtins.list, flow: whole, returns: list}
  - {call: builtins.dict, effect: map}
  - {call: builtins.len, folds: true, effect: length}
  - {call: "builtins.{cap,close,delete,clear,recover}", flow: none}
  - {call: "builtins.{min,max}", flow: part}
  - {call: builtins.copy, effect: absorb, into: 0, flow_from: 1}
  - {call: builtins.panic, effect: never-returns}
  - {call: "builtins.{print,println}", sink: {log: "*"}}

  # What the front end lowers statements to.
  - {call: "builtins.<new>", effect: copy}
  - {call: "builtins.<copy>", effect: copy, returns: self}
  - {call: "*.<literal>", effect: first}
  # What is read from a project's own reader is not what its fields hold.
  - {call: "builtins.<contents>", effect: first}
  - {call: "builtins.<contents>", when: {0: {is: project}}, effect: first, flow_from: "0[top]"}
  - {call: "builtins.<store>", effect: fill, into: 0, flow: whole, flow_from: 1}
  - {call: "builtins.<failure>", flow: part, starts: "error: "}
  - {call: "builtins.<starts with>", effect: starts-with, as: 0+}
  - {call: "builtins.<operand>", effect: first, sanitises: argument-injection, note: "it follows `--`"}
  - {call: "builtins.<has>", unless: {0: {is: list}}, operator: in, as: [1, 0]}
  - {call: "builtins.<has>", flow: none}
  - {call: "builtins.{<go>,<defer>}", callback: {function: 0, arguments: 1+}, flow: none}
  - {call: "builtins.<go>", roles: spawns}
  - {call: "builtins.chan.<send>", effect: append}
  - {call: "builtins.{chan.<keys>,dict.each}", effect: values}
  - {call: "builtins.dict.<keys>", effect: keys}
  - {call: "builtins.{list,str}.<keys>", flow: none}

  - {call: "{builtins.str,*}.Error", unless: {0: {given: true}}, effect: same}
  - {call: "*.String", flow: part, flow_from: self}
