library: io and other ways to open a file

aliases:
  io.open: builtins.open
  aiofiles.open: builtins.open

rows:
  - call: builtins.open
    sink: {path-traversal: 0|file}
    roles: opens
    returns: io.IOBase
    flow: part
    flow_from: 0|file
    marks: indirect
  - call: io.IOBase.{close,exit}
    roles: closes
  - call: io.IOBase.{read,readline,readlines,write,writelines,seek,tell,flush,truncate}
    roles: uses
  - call: io.IOBase.{read,readline,readlines}
    flow: part
    flow_from: self
    source: local
  - call: io.{StringIO,BytesIO,TextIOWrapper,BufferedReader}
    flow: whole
    flow_from: 0
  - call: io.{StringIO,BytesIO}.{write,writelines}
    effect: absorb
  - call: io.{StringIO,BytesIO}.{getvalue,read}
    flow: whole
    flow_from: self
  - call: io.{StringIO,BytesIO}.close
    roles: closes
  - call: io.{StringIO,BytesIO}.{getvalue,read,write}
    roles: uses

  - call: ["{codecs,tokenize}.open", io.FileIO, fileinput.input, "linecache.{getline,getlines}"]
    sink: {path-traversal: 0|filename|file|files}
    roles: opens
    flow: part
    flow_from: 0|filename|file|files
    marks: indirect
  - call: [codecs.open, tokenize.open, io.FileIO]
    returns: io.IOBase
  # These also take an open file, such as an upload, which names no path.
  - call: ["{gzip,bz2,lzma}.open", gzip.GzipFile, bz2.BZ2File, lzma.LZMAFile]
    when: {0|filename: {is: [str, pathlib.Path]}}
    sink: {path-traversal: 0|filename}
    roles: opens
    flow: part
    marks: indirect
  - call: glob.{glob,iglob}
    sink: {path-traversal: [0|pathname, root_dir]}

  - call: tempfile.{NamedTemporaryFile,TemporaryFile,TemporaryDirectory,mkstemp,mkdtemp}
    sink: {path-traversal: [prefix, dir]}
  - call: tempfile.{NamedTemporaryFile,TemporaryFile,SpooledTemporaryFile}
    returns: io.IOBase
  - call: tempfile.mktemp
    misuse: check-then-use
    note: another process can take the name before the file is made
