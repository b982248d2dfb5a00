library: Goja, Otto, GopherLua, Yaegi, Tengo and Starlark
language: go

aliases:
  github.com/dop251/goja: goja
  github.com/robertkrimen/otto: otto
  github.com/yuin/gopher-lua: lua
  github.com/traefik/yaegi/interp: yaegi
  github.com/d5/tengo{,/v2}: tengo

rows:
  - {call: goja.New, returns: goja.Runtime}
  - {call: otto.New, returns: otto.Otto}
  - {call: lua.NewState, returns: lua.LState}
  - {call: yaegi.New, returns: yaegi.Interpreter}
  - call:
      - goja.Runtime.RunString
      - otto.{Run,Otto.Run,Otto.Eval}
      - lua.LState.{DoString,LoadString}
      - yaegi.Interpreter.Eval
      - tengo.NewScript
    sink: {code-injection: 0}
  - call: ["goja.{Compile,MustCompile,Runtime.RunScript}", yaegi.Interpreter.EvalWithContext, github.com/mattn/anko/vm.Execute]
    sink: {code-injection: 1+}
  - {call: "go.starlark.net/starlark.{ExecFile,Eval}", sink: {code-injection: 2}}
  - {call: "{goja.Runtime,otto.Otto}.Set", flow: none}
