library: strings, bytes, strconv and unicode
language: go

aliases:
  bytes: strings
  strings.Buffer: strings.Builder
  strings.Replacer: builtins.dict

rows:
  - {call: strings.HasPrefix, effect: starts-with, folds: startswith, as: 0+}
  - {call: strings.HasSuffix, effect: ends-with, folds: endswith, as: 0+}
  - {call: "strings.{Contains,ContainsRune}", operator: in, as: [1, 0]}
  - {call: strings.ContainsAny, effect: contains-any, as: 0+}
  - {call: "strings.{Equal,EqualFold}", operator: "==", as: 0+}
  - {call: "strings.{Index,IndexByte,IndexRune,IndexAny,IndexFunc,LastIndex,LastIndexByte,Count,Compare}", flow: none}

  - {call: strings.ReplaceAll, effect: replace, folds: replace, as: 0+}
  - {call: strings.Replace, when: {3: {below: 0}}, effect: replace, folds: replace, as: [0, 1, 2]}
  - {call: strings.Replace, flow: part}
  # A replacer is the table of its pairs.
  - {call: strings.NewReplacer, effect: listed, returns: dict}
  - {call: builtins.dict.Replace, effect: translate, as: [0, self]}
  - {call: builtins.dict.Replace, when: {"self[<]": {given: true}}, sanitises: xss, marks: html-escaped}
  - {call: builtins.dict.Replace, when: {"self[']": ["''", "\\'"]}, sanitises: sql-injection, marks: sql-escaped}
  - {call: strings.Join, effect: join, as: [1, 0]}
  - {call: strings.Fields, effect: words, flow_from: 0}
  - {call: "strings.Split{,Seq}", effect: split, flow_from: self, folds: split, as: 0+}
  - {call: "strings.{SplitN,SplitAfter,SplitAfterN,Fields,FieldsFunc,Lines,Repeat}", flow: part, flow_from: 0}
  - {call: strings.FieldsFunc, effect: split, flow_from: self, as: [0, {constant: /}]}
  - {call: "strings.{Cut,CutPrefix,CutSuffix}", flow: part, flow_from: 0, returns: "strings.<cut>"}
  - {read: "strings.<cut>.<1>", flow: part}
  - {call: "strings.{TrimSpace,Clone,ToValidUTF8}", effect: first}
  - {call: "strings.{TrimRight,TrimSuffix}", effect: same, as: 0}
  - {call: "strings.{Trim,TrimLeft}", effect: strip, as: 0+}
  - {call: "strings.{TrimPrefix,TrimFunc}", flow: whole, flow_from: 0}
  - {call: strings.ToLower, flow: whole, folds: lower, as: 0}
  - {call: strings.ToUpper, flow: whole, folds: upper, as: 0}
  - {call: "strings.{Title,ToTitle,Runes}", flow: whole}
  - {call: strings.Map, callback: {function: 0, each: 1}}

  - {call: "strings.{Builder,NewBuffer,NewBufferString}", effect: write, returns: strings.Builder}
  - {call: "strings.Builder.{Write,WriteString,WriteByte,WriteRune,ReadFrom}", effect: write}
  - {call: "strings.Builder.{String,Bytes}", effect: first, flow_from: "self[0]"}
  - {call: "strings.Builder.{Len,Grow,Truncate}", flow: none}
  - {call: strings.Builder.Reset, effect: clear}
  - {call: strings.Builder.WriteTo, when: {0: {is: http.ResponseWriter}}, sink: {xss: self}}
  - {call: strings.NewReader, effect: first}

  - call: ["strconv.{Atoi,ParseInt,ParseUint,ParseFloat,ParseBool}", "time.ParseDuration", "uuid.{Parse,MustParse,FromString}"]
    flow: whole
    flow_from: 0
    sanitises: all
    returns: "strconv.<parsed>"
  - {call: "time.{Parse,ParseInLocation}", flow: whole, flow_from: 1, sanitises: all, returns: "strconv.<parsed>"}
  - {read: "strconv.<parsed>.<1>", guard: {of: self, passes: false}}
  - {call: uuid.Validate, guard: {passes: false}}
  - {call: "strconv.{Itoa,FormatInt,FormatUint,FormatFloat,FormatBool}", flow: part, sanitises: all, note: it is a number}
  - {call: strconv.Quote, flow: part, sanitises: [code-injection, header-injection]}
  - {call: strconv.Unquote, flow: whole, marks: decoded}
  - {call: "unicode.{IsLetter,IsDigit,IsNumber,IsLower,IsUpper}", guard: {}}
  - {call: ["unicode.{IsSpace,IsPrint,IsControl,IsPunct}", "unicode/utf8.{ValidString,RuneCountInString}"], flow: none}
