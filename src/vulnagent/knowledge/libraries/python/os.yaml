library: os and os.path

aliases:
  "{posixpath,ntpath}": os.path
  aiofiles.os: os

rows:
  - read: os.{environ,environb}
    source: local
  - call: os.{getenv,getenvb,environ.get}
    source: local
    flow: whole
    flow_from: 1|default
  - call: os.{getenv,environ.get}
    when: {0|key: {matches: "(?i)(secret|password|passwd|token|(secret|api|private|access)_?key)$"}}
    source: secret
  - call: os.{_exit,abort}
    effect: never-returns

  - call: os.{system,popen,popen2,popen3,popen4,startfile}
    sink: {command-injection: 0|command|cmd}
  - call: ["os.exec{l,le,lp,lpe,v,ve,vp,vpe}", "os.posix_spawn{,p}"]
    sink: {command-injection: 0, argument-injection: 1+}
  - call: os.spawn{l,le,lp,lpe,v,ve,vp,vpe}
    sink: {command-injection: 1, argument-injection: 2+}

  - call: os.{open,remove,unlink,rmdir,removedirs,mkdir,makedirs,chmod,chown,truncate,utime,mkfifo}
    sink: {path-traversal: 0|path|name}
    roles: opens
  - call: os.{rename,renames,replace,link,symlink}
    sink: {path-traversal: [0|src, 1|dst]}
    roles: opens
  - call: os.{remove,unlink,rmdir,removedirs,rename,renames,replace,truncate}
    roles: writes
  - call: os.{listdir,scandir,walk,readlink,chdir}
    sink: {path-traversal: 0|path|top}
  - call: os.fdopen
    returns: io.IOBase
  - call: [os.access, "os.{stat,lstat}", "os.path.{exists,lexists,isfile,isdir,islink}"]
    roles: probes
    flow: none
  - call: os.path.isabs
    guard: {passes: false, clears: [], lacks: ^/}
  - call: os.path.{getsize,getmtime,getatime,getctime,samefile}
    flow: none

  - call: ["os.path.{expanduser,expandvars,normcase}", "os.{fspath,fsencode,fsdecode}"]
    flow: whole
  - {call: os.path.join, effect: join-path, flow_from: 0+}
  - {call: "os.path.{commonpath,dirname}", flow: whole, marks: ancestor}
  - {call: os.path.commonprefix, flow: whole, marks: common-start}
  - {call: os.path.relpath, flow: whole, flow_from: 0|path, marks: [resolved, relative]}
  - {call: "os.path.{realpath,abspath}", sanitises: argument-injection, note: it is made absolute}
  - call: os.path.{realpath,abspath,normpath}
    flow: whole
    marks: resolved
  - call: os.path.{split,splitext}
    effect: split
    flow_from: 0
    constant: /
  - call: os.path.basename
    flow: part
    sanitises: path-traversal
  # As a whole it holds the program's secrets. One variable that is read from it is judged by its name.
  - read: os.environ
    source: secret
