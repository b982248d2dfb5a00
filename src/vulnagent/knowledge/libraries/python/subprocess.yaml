library: subprocess and shlex

aliases:
  asyncio.subprocess.create_subprocess_shell: asyncio.create_subprocess_shell
  asyncio.subprocess.create_subprocess_exec: asyncio.create_subprocess_exec
  pipes.quote: shlex.quote

rows:
  - call: &run subprocess.{run,call,check_call,check_output,Popen}
    sink: {command-injection: ["0|args[top]", "0|args[0]", executable]}
  - call: *run
    unless: {shell: {truthy: true}}
    sink: {argument-injection: "0|args[1+]"}
    about: 0|args
  - call:
      - "{subprocess,commands}.{getoutput,getstatusoutput}"
      - asyncio.create_subprocess_shell
      - pexpect.{run,spawn}
      - pty.spawn
      - "{invoke,fabric.Connection}.{run,sudo}"
    sink: {command-injection: 0|cmd|command}
  - call: asyncio.create_subprocess_exec
    sink: {command-injection: 0|program, argument-injection: 1+}
    about: 0+
  - call: subprocess.Popen.communicate
    flow: none

  - call: shlex.{quote,join}
    flow: whole
    sanitises: command-injection
    marks: shell-quoted
  - call: shlex.split
    flow: whole
    flow_from: 0|s
    effect: words
