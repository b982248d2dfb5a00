library: typing, and helpers for functions and classes

aliases:
  typing_extensions: typing
  typing.Optional: typing.Union
  typing.Annotated: typing.Union
  typing.ClassVar: typing.Union
  typing.Final: typing.Union
  typing.{List,Sequence,Iterable,Iterator}: builtins.list
  typing.Set: builtins.set
  typing.Tuple: builtins.tuple
  typing.{Dict,Mapping}: builtins.dict
  enum.{IntEnum,StrEnum}: enum.Enum

rows:
  - {call: "typing.Union.[]", effect: first}
  - {call: typing.cast, effect: first, flow_from: 1}
  - {call: [typing.Literal, enum.Enum], sanitises: all}
  - {read: typing.TYPE_CHECKING, constant: false}
  - {call: "functools.{partial,partialmethod}", effect: partial}
  - {call: "functools.{update_wrapper,cache}", effect: first}
  - {call: "contextlib.{closing,nullcontext,aclosing}", effect: first}
  - {call: "copy.{copy,deepcopy}", effect: copy}
  - {call: "dataclasses.asdict", effect: namespace}
  - {call: importlib.import_module, effect: import}
  - {call: textwrap.dedent, effect: first}
  - {read: ["os.{sep,path.sep}"], constant: /}
  - {read: ["os.{pardir,path.pardir}"], constant: ..}
  - call: ["pydantic.{Field,constr,StringConstraints}", "fastapi.{Query,Path,Header,Cookie,Form,Body}"]
    keep: {pattern: pattern|regex}
