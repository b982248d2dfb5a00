library: os/exec, syscall and x/crypto/ssh
language: go

aliases:
  os/exec: exec
  golang.org/x/sys/execabs: exec
  golang.org/x/sys/unix: syscall
  golang.org/x/crypto/ssh: ssh
  github.com/alessio/shellescape: shellescape
  al.essio.dev/pkg/shellescape: shellescape
  github.com/kballard/go-shellquote: shellquote

rows:
  - {call: exec.Command, sink: {command-injection: 0, argument-injection: 1+}, about: 0+, returns: exec.Cmd}
  - {call: exec.CommandContext, sink: {command-injection: 1, argument-injection: 2+}, about: 1+, returns: exec.Cmd}
  - {call: exec.Cmd, sink: {command-injection: Path, argument-injection: "Args[1+]"}, about: Args}
  - {call: exec.Command, unless: {1: {given: true}}, keep: {alone: 0}}
  - {call: exec.Cmd.Stdin=, when: {self#alone: &shell {matches: "(^|/)(ba|z|da)?sh$"}}, sink: {command-injection: 0}}
  - {call: "exec.Cmd.StdinPipe.Write{,String}", when: {self#alone: *shell}, sink: {command-injection: 0}}
  - {call: exec.Cmd.Path=, sink: {command-injection: 0}}
  - {call: exec.Cmd.Args=, sink: {argument-injection: 0}}
  - {call: "exec.Cmd.{Run,Start,Wait,Output,CombinedOutput,StdinPipe,StdoutPipe,StderrPipe}", flow: none}
  - {call: exec.LookPath, effect: first}
  - call: ["syscall.{Exec,ForkExec,StartProcess}", os.StartProcess]
    sink: {command-injection: 0, argument-injection: "1[1+]"}
    about: 1
  - {call: plugin.Open, sink: {code-injection: 0}}

  - {call: ssh.Dial, returns: ssh.Client, sink: {ssrf: 1}}
  - {call: ssh.Client.NewSession, returns: ssh.Session}
  - {call: "ssh.Session.{Run,Start,Output,CombinedOutput}", sink: {command-injection: 0}}
  - {call: ssh.Password, sink: {hardcoded-credential: 0}}
  - call: ssh.InsecureIgnoreHostKey
    misuse: tls-check-off
    note: the server's host key is not checked

  - call: ["shellescape.{Quote,QuoteCommand}", shellquote.Join]
    flow: whole
    sanitises: command-injection
    marks: shell-quoted
  - {call: [shellquote.Split, github.com/google/shlex.Split], flow: whole, flow_from: 0, effect: words}
