library: pathlib

aliases:
  pathlib.{PurePath,PosixPath,WindowsPath,PurePosixPath,PureWindowsPath}: pathlib.Path
  anyio.Path: pathlib.Path

rows:
  - call: pathlib.Path.{with_name,with_stem,with_suffix,absolute,expanduser,relative_to,cwd,home}
    returns: pathlib.Path
    flow: whole
  - {call: pathlib.Path, effect: join-path, flow_from: 0+, returns: pathlib.Path}
  - {call: "pathlib.Path.{/,joinpath}", effect: join-path, flow_from: [self, 0+], returns: pathlib.Path}
  - {call: "pathlib.Path.{resolve,absolute}", sanitises: argument-injection, note: it is made absolute}
  - call: pathlib.Path.resolve
    returns: pathlib.Path
    flow: whole
    marks: resolved
  - call: pathlib.Path.as_posix
    flow: whole
  - read: pathlib.Path.parent
    returns: pathlib.Path
    flow: whole
  - read: pathlib.Path.parents
    elements: pathlib.Path
    flow: whole
  - read: pathlib.Path.{name,stem,suffix}
    flow: part
    sanitises: path-traversal
  - call: pathlib.Path.is_relative_to
    guard: {of: self, clears: path-traversal, needs: resolved}
    flow: none
  - call: pathlib.Path.relative_to
    guard: {of: self, passes: returns, clears: path-traversal, needs: resolved}

  - call: pathlib.Path.{exists,is_file,is_dir,is_symlink,stat}
    roles: probes
    flow: none
  - call: pathlib.Path.{open,read_text,read_bytes}
    sink: {path-traversal: self}
    roles: opens
    flow: part
    flow_from: self
    marks: indirect
  - call: pathlib.Path.open
    returns: io.IOBase
  - call: pathlib.Path.{write_text,write_bytes,unlink,rmdir,mkdir,touch,chmod}
    sink: {path-traversal: self}
    roles: [opens, writes]
  - call: pathlib.Path.{rename,replace,symlink_to,hardlink_to}
    sink: {path-traversal: [self, 0|target]}
    roles: writes
  - call: pathlib.Path.{iterdir,glob,rglob,walk}
    sink: {path-traversal: [self, 0|pattern]}
    elements: pathlib.Path
  - read: pathlib.Path.parents
    returns: pathlib.<parents>
    elements: pathlib.Path
    flow: whole
  - call: pathlib.<parents>.in
    guard: {of: self, clears: [path-traversal, archive-traversal], needs: resolved}
  - read: pathlib.Path.parts
    flow: whole
  - call: pathlib.Path.is_absolute
    guard: {of: self, passes: false, clears: [], lacks: ^/}
