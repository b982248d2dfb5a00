library: Python's built-in functions and types

aliases:
  builtins.bytes: builtins.str
  builtins.unicode: builtins.str
  builtins.frozenset: builtins.set

extends:
  # `*` is a value of unknown type. Its methods are taken to do what the built-in ones of that name do.
  "*": [builtins.dict, builtins.str, builtins.list, builtins.set]
  builtins.tuple: builtins.list
  builtins.set: builtins.list
  builtins.generator: builtins.list

rows:
  - call: builtins.{eval,exec,compile}
    sink: {code-injection: 0|source}
  - call: builtins.execfile
    sink: {path-traversal: 0}
  - call: builtins.{print,pprint}
    sink: {log: "*"}
  - {call: builtins.print, effect: absorb, into: file, flow_from: 0+}
  - call: builtins.{input,raw_input}
    source: local
  - call: builtins.{exit,quit}
    effect: never-returns
  - call: builtins.<caught>
    when: {0: {is: [Exception, BaseException, OSError, IOError]}}
    unless: {0: {is: project}} # its text was written for the user
    source: error
  - call: builtins.<caught>
    flow: none
  - call: builtins.PermissionError
    roles: rejects

  - call: builtins.{int,float,complex}
    folds: true
    sanitises: all
    guard: {passes: returns}
  - call: builtins.{bool,abs,round}
    folds: true
    sanitises: all
  - call: builtins.{hex,oct,bin,sum,divmod,range}
    sanitises: all
  - {call: builtins.ord, flow: whole, marks: code-point, sanitises: all, folds: true}
  - {call: builtins.chr, flow: whole, marks: decoded, folds: true}
  - call: builtins.{hash,id,type,callable,hasattr,issubclass,dir}
    flow: none
  - call: builtins.len
    folds: true
    effect: length
  - call: builtins.{str,format}
    effect: text
  - call: builtins.{repr,ascii}
    flow: whole
    sanitises: code-injection
  - call: builtins.all
    effect: all
  - call: builtins.any
    effect: any
  - call: builtins.isinstance
    effect: isinstance
  - call: builtins.super
    effect: super
  - call: builtins.getattr
    effect: getattr
  - call: builtins.setattr
    effect: setattr
    sink: {mass-assignment: 1}
  - call: builtins.__import__
    effect: import
  - call: builtins.{locals,globals,vars}
    effect: namespace
  - call: builtins.{staticmethod,classmethod}
    effect: first

  - {call: builtins.list, effect: list, flow: whole}
  - {call: builtins.tuple, effect: list, flow: whole, returns: tuple}
  - {call: builtins.set, effect: list, flow: whole, returns: set}
  - {call: "builtins.{sorted,reversed,iter}", effect: list}
  - {call: builtins.filter, effect: filter}
  - {call: builtins.map, callback: {function: 0, each: 1}}
  - {call: builtins.next, effect: element}
  - {call: "builtins.{min,max}", effect: element, folds: true}
  - {call: builtins.enumerate, effect: enumerate}
  - {call: builtins.zip, effect: zip}
  - {call: builtins.dict, effect: map}

  - {call: "builtins.{list.append,set.add}", effect: append}
  - {call: builtins.list.extend, effect: extend}
  - {call: builtins.list.insert, effect: insert}
  - {call: "builtins.{list,dict}.{pop,__delitem__}", effect: pop}
  - {call: "builtins.{list.remove,set.discard}", effect: remove}
  - {call: builtins.list.sort, effect: shuffle}
  - {call: builtins.list.reverse, effect: reverse}
  - {call: builtins.set.issubset, effect: subset}
  - {call: "builtins.{list,dict}.clear", effect: clear}
  - {call: "builtins.{list,dict}.copy", effect: copy}
  - {call: "builtins.list.{index,count}", flow: none}
  - {call: "builtins.dict.{get,getlist,getall,getone,__getitem__}", effect: get}
  - {call: builtins.dict.__setitem__, effect: put}
  - {call: builtins.dict.setdefault, effect: setdefault}
  - {call: "builtins.{dict,set}.update", effect: update}
  - {call: builtins.dict.keys, effect: keys}
  - {call: "builtins.dict.{values,itervalues}", effect: values}
  - {call: "builtins.dict.{items,iteritems}", effect: items}

  - {call: "builtins.str.{format,format_map}", effect: format}
  - {call: builtins.str.join, effect: join}
  - {call: builtins.str.replace, effect: replace, folds: true}
  - {call: builtins.str.startswith, effect: starts-with, folds: true}
  - {call: builtins.str.endswith, effect: ends-with, folds: true}
  - {call: "builtins.str.{encode,decode}", effect: same}
  - {call: "builtins.str.{strip,lstrip}", effect: strip, folds: true}
  - {call: builtins.str.rstrip, effect: same, folds: true}
  - {call: "builtins.str.{lower,upper,casefold,title,capitalize,swapcase}", flow: whole, folds: true}
  - {call: "builtins.str.{split,rsplit,partition,rpartition}", effect: split, flow_from: self, folds: true}
  - {call: builtins.str.split, unless: {0|sep: {matches: '[^ ]'}}, effect: words, flow_from: self}
  - {call: "builtins.str.{removeprefix,removesuffix}", flow: part, flow_from: self, folds: true}
  - {call: "builtins.str.{splitlines,zfill,ljust,rjust,center,expandtabs}", flow: part}
  - {call: builtins.str.translate, effect: translate}
  - {call: builtins.str.maketrans, effect: first, flow_from: self}
  - {call: "builtins.str.{rfind,index,rindex,count}", flow: none, folds: true}
  - {call: builtins.str.find, effect: find, folds: true}
  - {call: builtins.str.hex, flow: whole, sanitises: all}
  - {call: builtins.str.fromhex, flow: whole, marks: decoded}
  - call: builtins.str.{isalnum,isalpha,isdigit,isdecimal,isnumeric,isidentifier}
    folds: true
    guard: {of: self}
