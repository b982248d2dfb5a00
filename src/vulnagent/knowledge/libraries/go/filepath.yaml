library: path, path/filepath and securejoin
language: go

aliases:
  path/filepath: filepath
  path: filepath
  github.com/cyphar/filepath-securejoin: securejoin

rows:
  - {read: filepath.Separator, constant: /}
  - {call: filepath.Join, unless: {2: {given: true}}, operator: concat, as: [0, {constant: /}, 1], marks: resolved}
  - call: filepath.Join
    when: {2: {given: true}}
    operator: concat
    as: [0, {constant: /}, 1, {constant: /}, 2+]
    marks: resolved
  - {call: "filepath.{Clean,Abs,EvalSymlinks}", effect: first, marks: resolved}
  # Cleaning a path that starts with a slash drops every `..`, and every doubled slash.
  - call: filepath.{Clean,Join}
    when: {0: {matches: '^/(\x00[^\x00]*)?$'}}
    unless: {1: {given: true}}
    sanitises: [path-traversal, open-redirect]
    note: it is cleaned as a rooted path, which leaves no `..` and no `//`
  - call: filepath.Join
    when: {0: /}
    unless: {2: {given: true}}
    sanitises: [path-traversal, open-redirect]
    note: it is cleaned as a rooted path, which leaves no `..` and no `//`
  - {call: filepath.Rel, flow: whole, flow_from: 1, marks: [resolved, prefixed, relative]}
  - {call: "filepath.{ToSlash,FromSlash}", effect: first}
  - {call: filepath.Dir, flow: whole, marks: [resolved, ancestor]}
  - {call: "filepath.{SplitList,VolumeName}", flow: part}
  - {call: filepath.Split, flow: whole}
  - {read: "filepath.Split.<1>", flow: part, sanitises: path-traversal, note: only its last part is kept}
  - {call: "filepath.{Base,Ext}", flow: part, sanitises: [path-traversal, open-redirect]}
  - {call: filepath.Abs, sanitises: argument-injection, note: it is made absolute}
  - {call: filepath.Localize, flow: whole, sanitises: path-traversal}
  - {call: [filepath.IsLocal, io/fs.ValidPath], guard: {clears: path-traversal}}
  - {call: filepath.IsAbs, guard: {passes: false, clears: [], lacks: ^/}}
  - {call: filepath.HasPrefix, effect: starts-with, as: 0+}
  - {call: filepath.Match, flow: none}
  - {call: "filepath.{Glob,Walk,WalkDir}", sink: {path-traversal: 0}}

  - {call: "securejoin.SecureJoin{,VFS}", flow: whole, flow_from: 1, sanitises: path-traversal}
