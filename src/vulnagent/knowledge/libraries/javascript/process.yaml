library: Node's process, events and util, and command-line parsers
language: javascript

aliases:
  "{events.EventEmitter,eventemitter3,eventemitter2.EventEmitter2}": events
  process: builtins.process

rows:
  - {call: "events.{on,once,addListener}", unless: {0: entry}, effect: listen}
  - {call: "events.{on,once}", when: {0: entry}, returns: archive.Entry, flow: none}
  - {call: events.emit, effect: emit}

  - call: [util.promisify, util.deprecate, pify, es6-promisify.promisify, "builtins.Promise.promisify{,All}"]
    effect: first
  - {call: util.format, operator: "%", as: 0+}
  - {call: util.inspect, flow: part, flow_from: 0}
  - {call: util._extend, effect: assign}
  - {call: "assert{,.ok,.strict}", effect: assert}
  - read: builtins.process.{argv,env,stdin}
    source: local
  - call: [minimist, yargs-parser, "yargs.{parse,parseSync}", "commander{,.program}.opts", "readline{,.createInterface}.question"]
    source: local
  - {read: yargs.argv, source: local}
  - {call: "builtins.process.{exit,abort}", effect: never-returns}
  - {call: "builtins.process.{cwd,uptime,hrtime}", flow: none}
