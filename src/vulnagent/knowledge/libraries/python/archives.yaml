library: tarfile and zipfile

aliases:
  tarfile.TarFile.open: tarfile.open

rows:
  - call: [tarfile.open, tarfile.TarFile]
    returns: tarfile.TarFile
    elements: tarfile.TarInfo
    flow: none
  - call: [tarfile.open, tarfile.TarFile, zipfile.ZipFile]
    when: {0|name|file: {is: [str, pathlib.Path]}}
    sink: {path-traversal: 0|name|file}
  - call: tarfile.TarFile.getmembers
    elements: tarfile.TarInfo
  - call: tarfile.TarFile.{getmember,next}
    returns: tarfile.TarInfo
  - call: tarfile.TarFile.extraction_filter=
    set: {filter: 0}
  - call: tarfile.TarFile.{extractall,extract}
    unless:
      filter: [data, tar]
      filter[top]: &safe {is: "tarfile.{data,tar}_filter"}
      self#filter: *safe
      members: {given: true}
    misuse: archive-traversal
    note: a member can be written outside the folder
  - call: [tarfile.TarFile.getnames, zipfile.ZipFile.namelist]
    source: remote
    marks: member
  - read: [tarfile.TarInfo.name, tarfile.TarInfo.linkname, zipfile.ZipInfo.filename]
    source: remote
    marks: member
  - call: [tarfile.TarFile.extractfile, zipfile.ZipFile.read, zipfile.ZipFile.open]
    flow: part
    marks: indirect
    roles: uses

  # zipfile drops `..` and leading slashes when it extracts, so only names that the program joins itself matter.
  - call: zipfile.ZipFile.infolist
    elements: zipfile.ZipInfo
  - read: zipfile.ZipFile.filelist
    elements: zipfile.ZipInfo
  - call: zipfile.ZipFile.getinfo
    returns: zipfile.ZipInfo
  - call: "{tarfile.TarFile,zipfile.ZipFile}.extractall"
    sink: {path-traversal: 0|path}
  - call: "{tarfile.TarFile,zipfile.ZipFile}.extract"
    sink: {path-traversal: 1|path}
  - call: [tarfile.TarFile.add, zipfile.ZipFile.write]
    sink: {path-traversal: 0|name|filename}
    roles: uses
  - call: "{tarfile.TarFile,zipfile.ZipFile}.close"
    roles: closes
