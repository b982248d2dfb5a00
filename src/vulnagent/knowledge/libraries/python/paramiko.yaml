library: Paramiko

aliases:
  paramiko.client: paramiko

rows:
  - call: paramiko.SSHClient.connect
    sink: {ssrf: 0|hostname, hardcoded-credential: 3|password}
  - call: paramiko.Transport.connect
    sink: {hardcoded-credential: 2|password}
  - call: paramiko.{SSHClient,Channel}.exec_command
    sink: {command-injection: 0|command}
  - call: paramiko.SSHClient.set_missing_host_key_policy
    when: {0|policy: {is: "paramiko.{AutoAddPolicy,WarningPolicy}"}}
    misuse: tls-check-off
    note: an unknown host key is accepted
  - call: [paramiko.SSHClient.open_sftp, paramiko.SFTPClient.from_transport]
    returns: paramiko.SFTPClient
  - call: paramiko.SFTPClient.{get,put}
    sink: {path-traversal: [0, 1, remotepath, localpath]}
  - call: paramiko.SFTPClient.{open,remove,listdir}
    sink: {path-traversal: 0|filename|path}
