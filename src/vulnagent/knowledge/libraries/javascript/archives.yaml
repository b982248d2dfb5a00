library: Archives and torrents
language: javascript

aliases:
  # Under one name, a file that imports any of them is seen to read archives.
  "{unzipper,unzip,unzip-stream}": archive.unzipper
  "{tar,tar-fs}": archive.tar
  tar-stream: archive.tar-stream
  yauzl: archive.yauzl
  jszip: archive.jszip
  "{adm-zip,node-stream-zip}": archive.adm-zip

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
      - adm-zip{,.async}
      - jszip.loadAsync
    returns: archive.Reader
    elements: archive.Entry
    flow: none
  - call: archive.Reader.{getEntries,entries}
    returns: list
    elements: archive.Entry
    flow: none
  - {call: "*.pipe", when: {0: {is: archive.Reader}}, effect: first}
  - read: archive.Reader.files
    source: remote
    marks: member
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
