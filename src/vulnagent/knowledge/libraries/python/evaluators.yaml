library: SymPy, NumExpr and pydoc

rows:
  # These hand their text to eval.
  - call: ["sympy.{sympify,parse_expr,S}", sympy.parsing.sympy_parser.parse_expr, numexpr.evaluate]
    sink: {code-injection: 0|a|s|ex}
  # These give any object that can be imported, which the caller then calls.
  - call: [pydoc.locate, pkgutil.resolve_name]
    sink: {code-injection: 0|path|name}
    only: remote
    without: prefixed
