library: Node's child_process, vm and modules, and their wrappers
language: javascript

aliases:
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
      - "{safe-eval,safer-eval,notevil,notevil.eval,eval,static-eval,node-eval}"
      - mathjs.{eval,evaluate,compile}
    sink: {code-injection: 0}
  - call: builtins.require
    sink: {path-traversal: 0}
    without: browser
    note: the file is loaded as code
    returns: builtins.<loaded>
  - {call: builtins.require, sink: {code-injection: 0}, needs: browser, without: prefixed}
  - call: worker_threads.Worker
    sink: {code-injection: "0[top]"}
  - call: "simple-git{,.simpleGit}.{clone,mirror,fetch,pull,push,listRemote,raw}"
    sink: {argument-injection: 0}
