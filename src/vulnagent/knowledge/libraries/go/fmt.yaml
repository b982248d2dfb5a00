library: fmt and flag
language: go

rows:
  # The front end turns `Fprintf(w, ...)` and its like into `w.Write(Sprintf(...))`.
  - {call: fmt.Sprintf, operator: "%", as: 0+}
  - {call: "fmt.Sprint{,ln}", operator: concat, as: 0+}
  - {call: "fmt.Append{,f,ln}", flow: part}
  - {call: "fmt.Print{,f,ln}", sink: {log: "*"}}
  - {call: "fmt.Scan{,ln}", effect: fill, into: 0+, source: local}
  - {call: fmt.Scanf, effect: fill, into: 1+, source: local}
  - {call: "fmt.{S,F}scan{,ln}", effect: fill, into: 1+, flow: part, flow_from: 0}
  - {call: "fmt.{S,F}scanf", effect: fill, into: 2+, flow: part, flow_from: 0}

  - {call: "flag.{String,Arg,Args}", source: local}
  - {call: flag.StringVar, effect: fill, into: 0, source: local}
