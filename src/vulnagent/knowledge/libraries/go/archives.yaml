library: archive/zip, archive/tar and compress
language: go

aliases:
  archive/zip: zip
  archive/tar: tar
  github.com/klauspost/compress/zip: zip
  github.com/{yeka,alexmullins}/zip: zip
  github.com/nwaples/rardecode{,/v2}: rardecode
  zip.ReadCloser: zip.Reader

extends:
  zip.File: zip.FileHeader

rows:
  - {call: "zip.{NewReader,OpenReader}", returns: zip.Reader, flow: none}
  - {call: zip.OpenReader, sink: {path-traversal: 0}}
  - {read: zip.Reader.File, returns: list, elements: zip.File}
  - {read: zip.File.FileHeader, returns: zip.FileHeader}
  - {call: tar.NewReader, returns: tar.Reader, flow: none}
  - {call: tar.Reader.Next, returns: tar.Header}
  - {call: "rardecode.{NewReader,OpenReader}", returns: rardecode.Reader, flow: none}
  - {call: rardecode.Reader.Next, returns: tar.Header}
  - {read: [zip.FileHeader.Name, "tar.Header.{Name,Linkname}"], source: remote, marks: member}
  # The program names these itself.
  - {call: ["{zip,tar}.FileInfoHeader", zip.FileHeader, tar.Header], returns: "tar.<written>", flow: none}
  - {call: "{zip.FileHeader,tar.Header}.{FileInfo,Mode}", flow: none}
  - {call: "compress/{gzip,zlib,flate,bzip2}.NewReader", flow: whole, marks: decoded}
