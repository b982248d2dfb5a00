library: Mail and file transfer clients

aliases:
  smtplib.SMTP_SSL: smtplib.SMTP
  imaplib.IMAP4_SSL: imaplib.IMAP4
  poplib.POP3_SSL: poplib.POP3
  ftplib.FTP_TLS: ftplib.FTP

rows:
  - call: [smtplib.SMTP.login, imaplib.IMAP4.login, ftplib.FTP.login]
    sink: {hardcoded-credential: 1|password|passwd}
  - call: poplib.POP3.pass_
    sink: {hardcoded-credential: 0}
  - call: ftplib.FTP
    sink: {hardcoded-credential: 2|passwd}
  - call: ["{smtplib.SMTP,ftplib.FTP}{,.connect}", imaplib.IMAP4, poplib.POP3, telnetlib.Telnet]
    sink: {ssrf: 0|host}
