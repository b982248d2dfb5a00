library: Archives and torrents
language: javascript

aliases:
  "{unzip,unzip-stream}": unzipper
  tar-fs: tar

rows:
  - read: archive.Entry.{path,name,fileName,filename,entryName,linkname,linkpath}
    source: remote
    marks: member
  - read: archive.Entry.{header,props}
    returns: archive.Entry
  # Whatever emits `entry` with such a name is reading an archive, even at the end of a pipe.
  - call: "{*,archive.Reader}.{on,once}"
    when: {0: entry}
    returns: archive.Entry
    flow: none
  - call:
      - unzipper.{Parse,Open.file,Open.buffer,Open.url}
      - yauzl.{open,fromBuffer,fromFd}
      - tar.{Parse,Parser,list,t}
      - tar-stream.extract
      - "{adm-zip,node-stream-zip,node-stream-zip.async}"
      - jszip.loadAsync
    returns: archive.Reader
    elements: archive.Entry
    flow: none
  - call: archive.Reader.{getEntries,entries}
    returns: list
    elements: archive.Entry
    flow: none
  - read: archive.Reader.files
    returns: list
    elements: archive.Entry
  - call: archive.Reader.{getEntry,entry}
    returns: archive.Entry
    flow: none
  - call: archive.Reader.forEach
    source: remote
    marks: member
  - call: [adm-zip, "unzipper.Open.file", yauzl.open]
    when: {0: {is: str}}
    sink: {path-traversal: 0}
  - call: archive.Reader.extractAllTo{,Async}
    sink: {path-traversal: 0}
  - call: unzipper.Extract
    sink: {path-traversal: "0[path]"}
  - call: tar.{x,extract}
    sink: {path-traversal: ["0[file]", "0[cwd]", "0[C]"]}
  - call: tar.{x,extract}
    when: {"0[preservePaths]": true}
    misuse: archive-traversal
    note: members keep their absolute paths and `..`

  # Like an archive, a torrent is written by someone else and names files.
  - call: parse-torrent{,.remote,.decode}
    source: remote
    marks: member
