library: Runtime, ProcessBuilder and Commons Exec
language: java

aliases:
  java.lang.ProcessBuilder.command: java.lang.ProcessBuilder

rows:
  - {call: java.lang.Runtime.getRuntime, returns: java.lang.Runtime}
  - {call: "java.lang.Runtime.{exit,halt}", effect: never-returns}
  - {call: "java.lang.{Runtime,System}.{load,loadLibrary}", sink: {code-injection: 0}}
  - {call: [java.lang.Runtime.exec, java.lang.ProcessBuilder.start], returns: java.lang.Process, flow: none}
  - {call: java.lang.ProcessBuilder, returns: java.lang.ProcessBuilder, flow: none}
  - {call: "java.lang.ProcessBuilder.{directory,inheritIO,redirectErrorStream}", returns: self, flow: none}
  - {call: "java.lang.Process.{getInputStream,getErrorStream}", returns: java.io.InputStream, flow: none}
  # Whoever chooses a variable's name can choose LD_PRELOAD or BASH_ENV.
  - call: java.lang.Runtime.exec
    sink: {command-injection: 1}
    without: prefixed

  # A command as one list of words.
  - call: &run [java.lang.Runtime.exec, java.lang.ProcessBuilder, "hudson.Launcher.ProcStarter.{cmds,cmdAsSingleString}"]
    sink: {command-injection: ["0[top]", "0[0]"]}
  - call: *run
    when: {"0[0]": &shell {matches: '(?i)(^|[/\\])((ba|z|da|k)?sh|cmd|powershell|pwsh)(\.exe)?$'}}
    sink: {command-injection: "0[2]"}
  - call: *run
    when: {"0[0]": &joins-its-arguments {matches: '(?i)(^|[/\\])(cmd|powershell|pwsh)(\.exe)?$'}}
    sink: {command-injection: "0[1+]"}
  - call: *run
    unless: {"0[0]": *shell, 0: {is: str}}
    sink: {argument-injection: "0[1+]"}
  - call: *run
    when: {"0[0]": *shell}
    unless: {"0[0]": *joins-its-arguments}
    sink: {command-injection: "0[1]"}

  # A command as separate arguments.
  - call: java.lang.ProcessBuilder
    when: {0: *joins-its-arguments}
    sink: {command-injection: 1+}
  - call: java.lang.ProcessBuilder
    unless: {0: *joins-its-arguments}
    sink: {argument-injection: 1+}
    about: 0+

  # `command()` gives the builder's own list.
  - {call: "java.lang.ProcessBuilder.{add,addAll}", sink: {argument-injection: 0}}

  - call: org.apache.commons.exec.CommandLine{,.parse}
    sink: {command-injection: 0}
    returns: org.apache.commons.exec.CommandLine
    keep: {program: 0}
  - {call: "org.apache.commons.exec.CommandLine.{addArgument,addArguments}", returns: self, flow: none}
  - call: org.apache.commons.exec.CommandLine.{addArgument,addArguments}
    when: {self#program: *shell}
    sink: {command-injection: 0}
  - call: org.apache.commons.exec.CommandLine.{addArgument,addArguments}
    unless: {self#program: *shell}
    sink: {argument-injection: 0}
  - {call: "com.jcraft.jsch.ChannelExec.setCommand", sink: {command-injection: 0}}
  - {call: "cn.hutool.core.util.RuntimeUtil.{exec,execForStr,execForLines}", sink: {command-injection: 0}}
  - {call: hudson.Launcher.launch, returns: hudson.Launcher.ProcStarter, flow: none}
  - {call: hudson.util.ArgumentListBuilder, effect: list, flow: whole, flow_from: "*"}
