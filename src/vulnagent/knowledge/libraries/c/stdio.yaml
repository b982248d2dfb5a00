library: C's streams and formats
language: c

rows:
  - {call: "libc.{printf,warn,warnx}", memory: {does: format, format: 0, logs: true}}
  - {call: libc.vprintf, memory: {does: format, format: 0, listed: true, logs: true}}
  - {call: "libc.{fprintf,dprintf}", memory: {does: format, format: 1, uses: 0, logs: true}}
  - {call: "libc.{vfprintf,vdprintf}", memory: {does: format, format: 1, uses: 0, listed: true, logs: true}}
  - {call: libc.syslog, memory: {does: format, format: 1, logs: true}}
  - {call: libc.vsyslog, memory: {does: format, format: 1, listed: true, logs: true}}
  - {call: libc.sprintf, memory: {does: format, to: 0, format: 1}}
  - {call: libc.vsprintf, memory: {does: format, to: 0, format: 1, listed: true}}
  - {call: "libc.{snprintf,_snprintf}", memory: {does: format, to: 0, count: 1, format: 2}}
  - {call: "libc.{vsnprintf,_vsnprintf}", memory: {does: format, to: 0, count: 1, format: 2, listed: true}}
  - {call: libc.asprintf, memory: {does: format, to: 0, format: 1, family: malloc}}
  - {call: libc.wprintf, memory: {does: format, format: 0, unit: 4, logs: true}}
  - {call: libc.vwprintf, memory: {does: format, format: 0, unit: 4, listed: true, logs: true}}
  - {call: libc.fwprintf, memory: {does: format, format: 1, unit: 4, uses: 0, logs: true}}
  - {call: libc.vfwprintf, memory: {does: format, format: 1, unit: 4, uses: 0, listed: true, logs: true}}
  - {call: "libc.{swprintf,_snwprintf}", memory: {does: format, to: 0, count: 1, format: 2, unit: 4}}
  - {call: "libc.{vswprintf,_vsnwprintf}", memory: {does: format, to: 0, count: 1, format: 2, unit: 4, listed: true}}

  - {call: libc.scanf, source: local, memory: {does: scan, format: 0}}
  - {call: libc.fscanf, source: local, memory: {does: scan, format: 1, uses: 0}}
  - {call: libc.sscanf, memory: {does: scan, from: 0, format: 1}}
  - {call: libc.wscanf, source: local, memory: {does: scan, format: 0, unit: 4}}
  - {call: libc.fwscanf, source: local, memory: {does: scan, format: 1, uses: 0, unit: 4}}
  - {call: libc.swscanf, memory: {does: scan, from: 0, format: 1, unit: 4}}

  - {call: libc.gets, source: local, memory: {does: receive-line, to: 0}}
  - {call: libc.fgets, source: local, memory: {does: receive-line, to: 0, count: 1, uses: 2}}
  - {call: libc.fgetws, source: local, memory: {does: receive-line, to: 0, count: 1, uses: 2, unit: 4}}
  - {call: "libc.{getline,getdelim}", source: local, memory: {does: receive-allocated, to: 0, changes: 1}}
  - {call: libc.fread, source: local, memory: {does: receive, to: 0, count: [1, 2], uses: 3}}
  - {call: libc.getchar, source: local, memory: {does: number, range: [-1, 255], at_end: -1}}
  - {call: "libc.{fgetc,getc}", source: local, memory: {does: number, range: [-1, 255], at_end: -1, uses: 0}}

  - {call: libc.puts, sink: {log: 0}, memory: {texts: 0}}
  - {call: libc.fputs, sink: {log: 0}, memory: {texts: 0, uses: 1}}
  - {call: libc.fwrite, memory: {does: read, from: 0, count: [1, 2], uses: 3}}
  - {call: "libc.{fputc,putc,ungetc}", memory: {uses: 1}}
  - {call: "libc.{fseek,fseeko,ftell,ftello,rewind,feof,ferror,clearerr}", memory: {uses: 0}}
  - {call: libc.fileno, memory: {uses: 0}}
  - call: libc.{putchar,perror,fflush}

  - call: libc.{fopen,fopen64}
    sink: {path-traversal: 0}
    roles: opens
    memory: {does: open, family: stream, texts: 0}
  - {call: libc.fdopen, memory: {does: open, family: stream, keeps: 0}}
  - {call: libc.tmpfile, memory: {does: open, family: stream}}
  - {call: libc.fclose, memory: {does: release, from: 0, family: stream}}
  - {call: "libc.{popen,_popen}", sink: {command-injection: 0}, memory: {does: open, family: pipe}}
  - {call: "libc.{pclose,_pclose}", memory: {does: release, from: 0, family: pipe}}
  - {call: libc.remove, sink: {path-traversal: 0}, roles: opens}
  - {call: libc.rename, sink: {path-traversal: [0, 1]}, roles: opens}
