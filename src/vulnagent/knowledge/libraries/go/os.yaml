library: os, io/ioutil and Afero
language: go

aliases:
  github.com/spf13/afero: afero
  io/ioutil: ioutil
  ioutil.ReadFile: os.ReadFile
  ioutil.WriteFile: os.WriteFile
  ioutil.ReadDir: os.ReadDir
  ioutil.TempFile: os.CreateTemp
  ioutil.TempDir: os.MkdirTemp

rows:
  - {read: os.PathSeparator, constant: /}
  - {read: os.Args, source: local}
  - {read: os.Stdin, source: local, returns: os.File}
  - {read: "os.{Stdout,Stderr}", returns: "os.<console>"}
  - {call: "os.<console>.{Write,WriteString}", sink: {log: 0}}
  - {call: "os.{Getenv,LookupEnv,Environ,ExpandEnv}", source: local}
  - call: os.{Getenv,LookupEnv}
    when: {0: {matches: "(?i)(secret|password|passwd|token|(secret|api|private|access)_?key)$"}}
    source: secret
  - {call: os.Environ, source: secret}
  - {call: os.Exit, effect: never-returns}
  - {call: "os.{IsExist,IsNotExist,IsPermission,Setenv,Getwd,Hostname,Executable,UserHomeDir}", flow: none}
  - {call: os.TempDir, starts: /tmp/}

  - call: os.{Open,OpenFile,Create,ReadFile,ReadDir}
    sink: {path-traversal: 0}
    roles: opens
  - {call: os.ReadFile, source: local}
  - {call: ["os.{Open,OpenFile,Create,CreateTemp}", "os.Root.{Open,OpenFile,Create}", os.OpenInRoot], returns: os.File}
  - call: os.{WriteFile,Remove,RemoveAll,Truncate,Mkdir,MkdirAll,Chmod,Chown,Lchown,Chtimes,Chdir}
    sink: {path-traversal: 0}
    roles: opens
  - {call: os.Rename, sink: {path-traversal: [0, 1]}, roles: [opens, writes]}
  - {call: os.Link, sink: {path-traversal: [0, 1]}, roles: opens}
  - {call: os.Symlink, sink: {path-traversal: 1}, roles: opens}
  # What a link points to is no file that is touched, until a later member of an archive is written through it.
  - {call: os.Symlink, sink: {archive-link: 0}, needs: member}
  - {call: "os.{WriteFile,Remove,RemoveAll,Truncate}", roles: writes}
  - {call: "os.{CreateTemp,MkdirTemp,DirFS,OpenRoot,OpenInRoot,CopyFS}", sink: {path-traversal: 0}}
  - {call: "os.{Stat,Lstat,Readlink}", roles: probes, flow: none}

  - {call: os.OpenRoot, returns: os.Root}
  - {call: "os.Root.{Open,OpenFile,Create,ReadFile,WriteFile,Remove,Mkdir,Stat}", flow: none}

  - {call: os.File.Close, roles: closes, flow: none}
  - {call: "os.File.{Write,WriteString,WriteAt,Seek,Sync,Truncate,Stat}", roles: uses, flow: none}
  - {call: "os.File.{Read,ReadAt}", effect: fill, into: 0, source: local, roles: uses}

  # Afero works on the whole disk, unless it is given a base.
  - {call: afero.NewOsFs, returns: afero.OsFs}
  - {call: afero.NewBasePathFs, returns: afero.BasePathFs, sink: {path-traversal: 1}}
  - {call: "afero.OsFs.{Open,OpenFile,Create,Remove,RemoveAll,Mkdir,MkdirAll}", sink: {path-traversal: 0}}
  - {call: &afero "afero.{ReadFile,WriteFile,ReadDir,WriteReader}", when: {0: {is: afero.OsFs}}, sink: {path-traversal: 1}}
  - {call: [*afero, "io/fs.{ReadFile,ReadDir,Stat}"], flow: none}
