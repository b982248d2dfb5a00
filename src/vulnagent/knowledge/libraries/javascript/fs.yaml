library: Node's fs and path, fs-extra and other file tools
language: javascript

aliases:
  "{fs/promises,fs.promises,fs-extra,graceful-fs,mz/fs,fs-promise}": fs
  "{path/posix,path/win32,path.posix,path.win32,upath,pathe}": path

extends:
  path.{<relative>,<normal>}: builtins.str

rows:
  - call:
      - fs.{readFile,readJson,readJSON}{,Sync}
      - fs.createReadStream
      - jsonfile.readFile{,Sync}
    sink: {path-traversal: 0}
    roles: opens
    source: local
  - call:
      - fs.{open,writeFile,appendFile,truncate,unlink,rm,rmdir,mkdir,chmod,chown,utimes}{,Sync}
      - fs.{outputFile,outputJson,writeJson,writeJSON,ensureDir,ensureFile,mkdirp,mkdirs,emptyDir,remove}{,Sync}
      - fs.createWriteStream
      - "{rimraf,rimraf.rimraf,mkdirp,mkdirp.mkdirp,del,make-dir}{,.sync}"
      - jsonfile.writeFile{,Sync}
    sink: {path-traversal: 0}
    roles: opens
  - call: ["fs.{rename,copyFile,cp,link,symlink,copy,move}{,Sync}", ncp, ncp.ncp, mv]
    sink: {path-traversal: [0, 1]}
    roles: opens
  - call: fs.{unlink,rm,rmdir,remove,rename,truncate,writeFile,outputFile}{,Sync}
    roles: writes
  - call: ["fs.{readdir,opendir,readlink}{,Sync}", "{glob,glob.glob,globby,fast-glob}{,.sync}", builtins.process.chdir]
    sink: {path-traversal: 0}
  # Whoever names a folder to list can often name a file in it too.
  - call: fs.readdir{,Sync}
    source: local
    flow: part
    flow_from: 0
    marks: decoded
    sanitises: [path-traversal, nosql-injection, prototype-pollution]
    note: it is the name of a file in that folder
  - {call: fs.open, returns: fs.FileHandle}
  - {call: fs.FileHandle.close, roles: closes}
  - {call: "fs.FileHandle.{read,write,readFile,writeFile,appendFile,stat,truncate}", roles: uses, flow: none}
  - call: fs.{exists,access,stat,lstat,pathExists}{,Sync}
    roles: probes
    flow: none
  - call: fstream.{Writer,Reader}
    sink: {path-traversal: ["0[top]", "0[path]"]}
  - call: [send, serve-static]
    when: {1: {given: true}}
    unless: {"2[root]": {given: true}}
    sink: {path-traversal: "1[top]"}
  - call: sharp
    when: {0: {is: str}}
    sink: {path-traversal: 0}

  - {read: path.sep, constant: /}
  # These take out `..` where they can, so what is left can be tested by its start.
  - call: ["path.{join,resolve,normalize,relative}", "fs.realpath{,Sync}"]
    flow: whole
    marks: resolved
  - {call: path.join, when: {1: {given: true}}, operator: concat, as: [0, {constant: /}, 1+]}
  - {call: path.normalize, returns: path.<normal>}
  - call: path.{join,resolve}
    when: {0: /, 1: {given: true}}
    <<: &rooted {sanitises: path-traversal, note: "it is resolved against `/`, which leaves no `..`"}
  - {call: path.normalize, when: {0: {matches: '^/\x00'}}, <<: *rooted}
  - {call: path.relative, returns: path.<relative>, marks: relative}
  - call: path.<relative>.startsWith
    when: {0: {matches: '^\.\.'}}
    guard: {of: self, passes: false, clears: path-traversal}
  - call: path.{dirname,format,parse}
    flow: part
    flow_from: 0+
  - call: [path.basename, path.extname, sanitize-filename, filenamify]
    flow: part
    flow_from: 0
    sanitises: path-traversal
  - {call: path.parse, returns: path.ParsedPath}
  - {read: "path.ParsedPath.{base,name,ext}", flow: part, sanitises: path-traversal}
  - call: path.isAbsolute
    guard: {passes: false, clears: [], lacks: ^/}
  - call: [is-path-inside, path-is-inside]
    guard: {clears: path-traversal}
  - call: resolve-path
    flow: whole
    sanitises: path-traversal
