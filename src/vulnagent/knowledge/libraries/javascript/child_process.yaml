library: Node's child_process, vm and modules, and their wrappers
language: javascript

aliases:
  "{events.EventEmitter,eventemitter3,eventemitter2.EventEmitter2}": events
  "{mz/child_process,child-process-promise,promisify-child-process}": child_process
  "{cross-spawn,cross-spawn.spawn,execa,execa.execa}": child_process.spawn
  "{cross-spawn.sync,execa.sync,execa.execaSync}": child_process.spawnSync

rows:
  - call:
      - child_process.exec{,Sync}
      - execa.{command,commandSync,execaCommand,execaCommandSync,shell,shellSync}
      - "{shelljs,shelljs/global,ssh2.Client,sudo-prompt}.exec"
      - node-cmd.{run,runSync,get}
    sink: {command-injection: 0}
  - call: &run ["child_process.{execFile,spawn}{,Sync}", child_process.fork, node-pty.spawn]
    sink: {command-injection: "0[top]"}
  - call: *run
    when: {"2[shell]": {truthy: true}}
    sink: {command-injection: 1}
  - call: *run
    when: {1: {is: list}}
    unless: {"2[shell]": {truthy: true}}
    sink: {argument-injection: 1}
    about: 0+
  - call: *run
    unless: {"2[shell]": {truthy: true}, 1: {is: [list, dict, project]}}
    sink: {argument-injection: "1[top]"}
    about: 0+
  - call: shelljs.{cat,rm,cp,mv,mkdir,ls,cd,touch,ln}
    sink: {path-traversal: "*"}
  - call: [shell-quote.quote, shell-escape, shellescape, "shescape.{quote,quoteAll}", shlex.quote]
    flow: whole
    sanitises: command-injection
    marks: shell-quoted

  - call:
      - vm.{runInContext,runInNewContext,runInThisContext,compileFunction,createScript,Script,SourceTextModule}
      - vm2.{VM,NodeVM}.run
      - "{safe-eval,safer-eval,notevil,eval,static-eval,node-eval}"
      - mathjs.{eval,evaluate,compile}
    sink: {code-injection: 0}
  - call: builtins.require
    sink: {path-traversal: 0}
    note: the file is loaded as code
  - call: worker_threads.Worker
    sink: {code-injection: "0[top]"}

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
