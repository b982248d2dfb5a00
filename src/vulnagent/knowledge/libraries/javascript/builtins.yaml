library: JavaScript's built-in objects
language: javascript

aliases:
  builtins.{TypeError,RangeError,SyntaxError}: builtins.Error
  builtins.Number.{parseInt,parseFloat}: builtins.parseInt
  builtins.WeakMap: builtins.Map
  buffer.Buffer: builtins.Buffer

extends:
  # `*` is a value of unknown type. Its methods are taken to do what the built-in ones of that name do.
  "*": [builtins.dict, builtins.list, builtins.str, builtins.Map, builtins.set]
  builtins.{tuple,set,generator}: builtins.list
  builtins.Map: builtins.dict

rows:
  - {call: builtins.eval, sink: {code-injection: "0[top]"}}
  - {call: builtins.Function, sink: {code-injection: "*"}}
  - call: builtins.set{Timeout,Interval}
    when: {0: {is: str}}
    sink: {code-injection: "0[top]"}
  - {call: "builtins.set{Timeout,Interval}", sink: {code-injection: "0[top]"}, needs: browser}
  - call: ["builtins.set{Timeout,Interval}"]
    callback: {function: 0, arguments: 2+}
    flow: none
  - call: ["builtins.{setImmediate,queueMicrotask,process.nextTick}"]
    callback: {function: 0, arguments: 1+}
    flow: none
  - {call: builtins.super, effect: super}
  - {call: builtins.<caught>, source: error, returns: builtins.Error}
  - {call: builtins.Error, flow: part, flow_from: 0, returns: builtins.Error}
  - {read: builtins.Error.stack, flow: part, marks: trace}
  - {read: "builtins.Error.{name,code,status,statusCode}", flow: none}

  # The front end makes these calls. A promise stands for its value.
  - {call: builtins.<then>, callback: {function: 1, arguments: 0}}
  - {call: builtins.<catch>, effect: recover, as: [0, 1, 2]}
  - {call: builtins.<finally>, callback: {function: 1}}
  - {call: "builtins.{<finally>,Promise.resolve,Promise.all,structuredClone,Object.freeze,Object.seal}", effect: first}
  - {call: "builtins.Promise.{race,any}", effect: element}
  - {call: builtins.Promise.reject, effect: never-returns}
  - {call: builtins.Promise.try, callback: {function: 0}}
  - {call: "builtins.Promise.{map,each,mapSeries}", callback: {function: 1, each: 0}}
  - {call: builtins.<bind>, effect: bind}
  - {call: builtins.<partial>, effect: partial}
  - {call: builtins.<length>, effect: length}
  - {call: builtins.function.call, callback: {function: self, receiver: 0, arguments: 1+}}
  - {call: builtins.function.apply, callback: {function: self, receiver: 0, spread: 1}}
  - {call: builtins.function.bind, effect: bind, as: [self, self, 0]}
  - {call: builtins.typeof.string, guard: {clears: nosql-injection}}
  - {call: builtins.typeof.object, guard: {passes: false, clears: nosql-injection}}
  - {call: "builtins.typeof.{number,bigint,boolean,undefined,function,symbol}", guard: {}}
  - {call: 'builtins.=== "__proto__"', guard: {passes: false, clears: prototype-pollution}}
  - {call: builtins.in, effect: has-key}
  # A write to what input has picked out of an object.
  - {call: builtins.<write>, sink: {prototype-pollution: 0#key}}

  - call: builtins.{Number,parseInt,parseFloat,Boolean,BigInt,Date,Date.parse}
    sanitises: all
  - call: ["builtins.Math.{floor,ceil,round,trunc,abs,min,max,pow}", "*.{toFixed,toISOString,getTime,charCodeAt}"]
    sanitises: all
  - {call: "builtins.{isNaN,Number.isNaN}", guard: {passes: false}}
  - {call: "builtins.{isFinite,Number.isFinite,Number.isInteger,Number.isSafeInteger}", guard: {}}
  - {call: "builtins.{Array.isArray,Buffer.isBuffer,Buffer.byteLength,Symbol,Object.getPrototypeOf}", flow: none}
  - {call: builtins.String, effect: text}
  - {call: builtins.JSON.parse, flow: whole, flow_from: 0, marks: [structured, decoded]}
  - call: builtins.JSON.stringify
    flow: whole
    flow_from: 0
    sanitises: [code-injection, nosql-injection, header-injection, fast-password-hash]
  - call: builtins.{encodeURIComponent,escape}
    flow: whole
    sanitises: [xss, dom-xss, header-injection, path-traversal, open-redirect, ssrf, template-injection, command-injection]
  - {call: builtins.encodeURI, flow: whole, sanitises: [xss, dom-xss, header-injection]}
  - {call: "builtins.{decodeURIComponent,decodeURI,unescape,atob}", flow: whole, marks: decoded}
  - {call: builtins.btoa, flow: whole, sanitises: all}
  - {call: "builtins.Buffer{,.from,.concat}", flow: whole, flow_from: 0, sanitises: nosql-injection}
  - {call: "builtins.Buffer{,.from}", when: {0: {matches: '^[^\x00]+$'}}, effect: first}
  - {call: "builtins.Buffer{,.from}", when: {1: [base64, base64url, hex]}, marks: decoded}

  - {call: "builtins.Object.{keys,getOwnPropertyNames}", effect: keys, as: [0]}
  - {call: builtins.Object.values, effect: values, as: [0]}
  - {call: builtins.Object.entries, effect: items, as: [0]}
  - {call: builtins.Object.fromEntries, effect: map}
  - {call: builtins.Object.assign, effect: assign}
  - {call: builtins.Object.create, when: {0: null}, effect: bare-map, returns: dict}
  - {call: builtins.Object.create, unless: {0: null}, effect: copy}
  - {call: "builtins.{Object.hasOwn,Object.hasOwnProperty.call,dict.hasOwnProperty.call}", effect: has-own}
  - {call: builtins.dict.hasOwnProperty, effect: has-own, as: [self, self, 0]}
  - {call: builtins.Map, effect: bare-map, returns: builtins.Map}
  - {call: builtins.Map.get, effect: get}
  - {call: builtins.Map.set, effect: put}
  - {call: builtins.Map.keys, effect: keys}
  - {call: builtins.Map.values, effect: values}
  - {call: "builtins.Map.{entries,each}", effect: items}
  - {call: builtins.Map.delete, flow: none}
  - {call: builtins.Set, effect: list, flow: whole, returns: set}
  - {call: builtins.set.add, effect: append}
  - call: &member ["builtins.{list.includes,set.has,Map.has,str.includes}"]
    unless: &refused {self: {contains: __proto__}}
    operator: in
    as: [0, self]
  - call: *member
    when: *refused
    guard: {passes: false, clears: prototype-pollution}

  - {call: builtins.Array.from, effect: list, flow: whole}
  - {call: builtins.list.push, when: {1: {given: false}}, effect: append}
  - {call: builtins.list.push, when: {1: {given: true}}, effect: absorb}
  - {call: builtins.list.unshift, effect: insert, as: [self, {constant: 0}, 0]}
  - {call: builtins.list.pop, effect: pop}
  - {call: builtins.list.shift, effect: pop, as: [self, {constant: 0}]}
  - {call: builtins.list.at, operator: "[]"}
  - {call: "builtins.{list,str}.slice", operator: slice}
  - {call: builtins.list.concat, when: {self: {is: list}}, effect: list, flow_from: [self, 0+]}
  - {call: builtins.list.concat, unless: {self: {is: list}}, operator: concat}
  - {call: builtins.str.concat, operator: concat}
  - {call: "builtins.list.{sort,reverse,flat,splice,toSorted,toReversed}", effect: list, flow_from: self}
  - {call: "builtins.list.{forEach,map,flatMap,find,findLast,findIndex}", callback: {function: 0, each: self}}
  - {call: "builtins.list.{find,findLast}", effect: element, as: [self]}
  - {call: builtins.list.filter, effect: filter, as: [self, 0, self]}
  - {call: "builtins.list.{reduce,reduceRight}", effect: reduce}
  - {call: builtins.list.some, effect: some}
  - {call: builtins.list.every, effect: every}
  - {call: builtins.list.join, when: {0: {given: true}}, effect: join, as: [0, self]}
  - {call: builtins.list.join, when: {0: {given: false}}, effect: join, as: [{constant: ","}, self]}
  - {call: "builtins.{list,str}.{indexOf,lastIndexOf,localeCompare}", flow: none}

  - {call: builtins.str.startsWith, effect: starts-with, folds: startswith}
  - {call: builtins.str.endsWith, effect: ends-with, folds: endswith}
  - {call: "builtins.str.{toString,valueOf}", unless: &coded {0: [hex, base64, base64url]}, effect: text, as: [self, self]}
  - {call: builtins.str.toString, when: *coded, flow: whole, sanitises: all}
  - {call: "builtins.str.{trim,trimStart,trimEnd}", effect: text, as: [self, self]}
  - {call: "builtins.str.{toLowerCase,toLocaleLowerCase}", flow: whole, folds: lower}
  - {call: "builtins.str.{toUpperCase,toLocaleUpperCase}", flow: whole, folds: upper}
  # Only text has these, so what they give is no map.
  - call: builtins.str.to{,Locale}{Lower,Upper}Case
    unless: {self: {is: str}}
    effect: text
    as: [self, self]
  - {call: builtins.str.normalize, flow: whole, flow_from: self, marks: decoded}
  - {call: builtins.str.split, effect: split, flow_from: self, folds: split, as: [self, 0]}
  - {call: "builtins.str.{substring,substr,charAt,repeat}", flow: part, flow_from: self}
  - {call: "builtins.str.{padStart,padEnd}", flow: part}

  # A literal also passes its flags as a number.
  - {call: builtins.RegExp, sink: {regex-injection: "0[top]"}, without: browser, returns: builtins.RegExp}
  - {call: builtins.RegExp, unless: {0: {is: builtins.RegExp}}, keep: {pattern: 0, letters: 1, flags: 2}}
  - {call: builtins.RegExp, when: {0: {is: builtins.RegExp}}, effect: first}
  - call: builtins.RegExp.{test,exec}
    about: self#pattern
    sink: {catastrophic-regex: 0}
    without: browser
  - {call: builtins.RegExp.exec, about: self#pattern, effect: search, flow_from: 0}
  - call: builtins.RegExp.test
    unless: {self#pattern: {matches: '__proto__|^\^\\\.\\\.|^\((\?:)?\^\|.*\\\.\\\.'}}
    about: self#pattern
    effect: search
    flow_from: 0
  - {call: builtins.RegExp.test, when: {self#pattern: {matches: __proto__}}, guard: {passes: false, clears: prototype-pollution}}
  - call: builtins.RegExp.test
    when: {self#pattern: {matches: '^\((\?:)?\^\|.*\\\.\\\.'}}
    guard: {passes: false, clears: [], lacks: ..}
  - call: builtins.RegExp.test
    when: {self#pattern: {matches: '^\^\\\.\\\.'}}
    guard: {passes: false, clears: path-traversal, needs: resolved}
  - call: builtins.str.{match,matchAll,search,replace,replaceAll,split}
    when: &regex {0: {is: builtins.RegExp}}
    about: 0#pattern
    sink: {catastrophic-regex: self}
    without: browser
  - {call: "builtins.str.{match,matchAll}", effect: search, flow_from: self}
  - {call: builtins.str.search, flow: none}
  - {call: builtins.str.match, unless: *regex, sink: {regex-injection: "0[top]"}, without: browser, only: remote}
  # Without the flag `g`, only the first match is replaced.
  - call: &replace builtins.str.{replace,replaceAll}
    when: &all {0#letters: {matches: g}}
    unless: {1: {is: project}}
    effect: substitute
    flow_from: [self, 1]
  # A function is given what was matched. Where that is one character, it is there to escape it.
  - call: *replace
    when: {<<: *all, 1: {is: project}, 0#pattern: &longer {matches: '[^\\][+*](?![^\[]*\])'}}
    callback: {function: 1, arguments: [self, self, self]}
    effect: substitute
    flow_from: [self, 1]
  - call: *replace
    when: {<<: *all, 1: {is: project}}
    unless: {0#pattern: *longer}
    callback: {function: 1}
    effect: substitute
    flow_from: [self, 1]
  - {call: builtins.str.replaceAll, unless: *regex, effect: replace}
  - {call: builtins.str.replace, unless: *all, flow: part, flow_from: [self, "1[top]"]}
  - call: builtins.str.replace
    when: {self: {is: path.<normal>}, 0#pattern: {matches: '^\^\((\?:)?\\\.\\\..*\)\+$'}}
    sanitises: path-traversal
    note: every `..` at its start is removed
  - call: builtins.str.{replace,replaceAll}
    when: {1: '\$&', 0#pattern: {matches: '\*.*\+|\+.*\*'}}
    sanitises: regex-injection
    note: the characters that are special in a pattern are escaped
  - call: builtins.str.{replace,replaceAll}
    when: {<<: *all, 1: &quote ["'\\''", "'\"'\"'"], 0#pattern: "'"}
    <<: &between-quotes
      sanitises: command-injection
      marks: sql-escaped  # like that, it holds only between quotes
      note: what would end its quotes is escaped for the shell
  - {call: builtins.str.replaceAll, when: {0: "'", 1: *quote}, <<: *between-quotes}
  - call: *replace
    when: {<<: *all, 1: ['\$1', '\$&'], 0#pattern: {matches: '^(?=.*")(?=.*\$)(?=.*`)(?=.*\\\\)'}}
    <<: *between-quotes
