library: java.io and java.nio
language: java

aliases:
  java.io.{StringWriter,CharArrayWriter,ByteArrayOutputStream}: java.lang.StringBuilder
  java.nio.file.Paths.get: java.nio.file.Path.of

extends:
  java.io.{Reader,DataInput}: java.io.InputStream
  java.io.{Buffered,ByteArray,Data,File,Filter,Pushback,Sequence}InputStream: java.io.InputStream
  java.io.{Buffered,CharArray,File,InputStream,LineNumber,Pushback,String}Reader: java.io.InputStream
  java.util.zip.{GZIP,Inflater}InputStream: java.io.InputStream
  java.io.RandomAccessFile: java.io.InputStream
  java.util.Scanner: java.io.InputStream

rows:
  - {read: "java.io.File.{separator,separatorChar}", constant: /}
  - {call: java.io.File, flow: whole}
  # Unlike `Path.resolve`, this puts even an absolute child below its parent.
  - {call: java.io.File, when: {1: {given: true}}, effect: join-below, flow_from: 0+, returns: java.io.File}
  - {call: "java.io.File.{getAbsoluteFile,getParentFile}", flow: whole, returns: java.io.File}
  - {call: "java.io.File.{getAbsolutePath,getPath,getParent,toString}", flow: whole, returns: str}
  - {call: java.io.File.getCanonicalFile, flow: whole, marks: resolved, returns: java.io.File}
  - {call: java.io.File.getCanonicalPath, flow: whole, marks: resolved, returns: str}
  - {call: java.io.File.toPath, flow: whole, returns: java.nio.file.Path}
  - {call: java.io.File.toURI, flow: whole, returns: java.net.URI, sanitises: ssrf}
  - {call: java.io.File.getName, flow: part, returns: str, sanitises: path-traversal}
  - {call: java.io.File.isAbsolute, guard: {of: self, passes: false, clears: [], lacks: ^/}}
  - call: java.io.File.{exists,isFile,isDirectory,canRead,canWrite,canExecute}
    roles: probes
    flow: none
  - {call: "java.io.File.{length,lastModified,isHidden,hashCode}", flow: none}
  - call: java.io.File.{delete,deleteOnExit,createNewFile,mkdir,mkdirs,setExecutable,setReadable,setWritable}
    sink: {path-traversal: self}
    roles: writes
  - {call: java.io.File.renameTo, sink: {path-traversal: [self, 0]}, roles: writes}
  - {call: "java.io.File.{list,listFiles}", sink: {path-traversal: self}, returns: list}
  - {call: java.io.File.listFiles, elements: java.io.File}
  # The prefix loses its folders.
  - {call: java.io.File.createTempFile, sink: {path-traversal: 2}, returns: java.io.File}

  - call: java.io.{FileInputStream,FileReader,RandomAccessFile}
    sink: {path-traversal: 0}
    roles: opens
    flow: part
    flow_from: 0
    marks: indirect
  - {call: "java.io.{FileOutputStream,FileWriter}", sink: {path-traversal: 0}, roles: [opens, writes]}
  - call: [java.io.PrintWriter, java.io.PrintStream, java.util.Formatter]
    when: {0: {is: [str, java.io.File]}}
    unless: {0: {is: java.lang.StringBuilder}}
    sink: {path-traversal: 0}
    roles: [opens, writes]
  - call: java.util.Scanner
    when: {0: {is: [java.io.File, java.nio.file.Path]}}
    sink: {path-traversal: 0}
    marks: indirect
  - call:
      - java.io.{Buffered,ByteArray,Data,Pushback}InputStream
      - java.io.{Buffered,CharArray,InputStream,LineNumber,Pushback,String}Reader
      - java.util.Scanner
      - java.nio.{ByteBuffer,CharBuffer}.wrap
    flow: whole
    flow_from: 0
  - {call: "java.util.zip.{GZIP,Inflater}InputStream", flow: whole, flow_from: 0, marks: decoded}
  - call: java.io.InputStream.{readLine,readUTF,readAllBytes,readNBytes,next,nextLine}
    flow: part
    flow_from: self
    returns: str
  - {call: java.io.InputStream.useDelimiter, effect: first, flow_from: self}
  - {call: java.io.InputStream.lines, effect: list, flow_from: self}
  - call: java.io.InputStream.{read,readLine,readFully,transferTo}
    when: {0: {given: true}}
    effect: absorb
    into: 0
    flow_from: self
  - {call: java.io.InputStream.read, flow: part, flow_from: self, marks: code-point, sanitises: all}
  - {call: "java.io.InputStream.{nextInt,nextLong,nextDouble,readInt,readLong}", sanitises: all}
  - {call: "java.io.InputStream.{available,ready,hasNext,hasNextLine,close,getFD}", flow: none}
  - {call: "java.io.{File{Reader,InputStream},Console}.{readLine,readPassword,readAllBytes}", source: local}
  - {call: "java.io.File{Reader,InputStream}.readAllBytes", flow: part, flow_from: self, returns: str}
  - {call: "java.io.File{Reader,InputStream}", source: local}
  - {call: "java.io.{BufferedReader,BufferedWriter,FileWriter,FileOutputStream}.close", roles: closes, flow: none}
  - {call: "java.io.{BufferedWriter,FileWriter,FileOutputStream}.write", roles: uses}
  - {call: java.io.InputStream.readLine, roles: uses}

  - {call: "java.nio.file.{Path.of,FileSystem.getPath}", flow: whole, returns: java.nio.file.Path}
  - {call: java.nio.file.Path.of, when: {1: {given: true}}, effect: join-below, flow_from: 0+, returns: java.nio.file.Path}
  - {call: "java.nio.file.Path.{resolve,resolveSibling}", effect: join-path, flow_from: [self, 0], returns: java.nio.file.Path}
  - {call: java.nio.file.FileSystems.getDefault, returns: java.nio.file.FileSystem}
  - call: java.nio.file.Path.{toAbsolutePath,getParent,relativize,subpath}
    flow: whole
    returns: java.nio.file.Path
  - {call: java.nio.file.Path.relativize, flow: whole, flow_from: 0, marks: relative}
  - {call: "java.nio.file.Path.{normalize,toRealPath}", flow: whole, marks: resolved, returns: java.nio.file.Path}
  - {call: java.nio.file.Path.getFileName, flow: part, sanitises: path-traversal, returns: java.nio.file.Path}
  - {call: java.nio.file.Path.toFile, flow: whole, returns: java.io.File}
  - {call: java.nio.file.Path.toString, flow: whole, returns: str}
  - {call: java.nio.file.Path.toUri, flow: whole, returns: java.net.URI, sanitises: ssrf}
  - {call: java.nio.file.Path.isAbsolute, guard: {of: self, passes: false, clears: [], lacks: ^/}}
  - call: java.nio.file.Path.startsWith
    unless: {0: {matches: '^\.\.'}}
    guard: {of: self, clears: path-traversal, needs: resolved}
  - call: java.nio.file.Path.startsWith
    when: {0: {matches: '^\.\.'}}
    effect: starts-with
  - call: java.nio.file.Files.{exists,notExists,isRegularFile,isDirectory,isReadable,isWritable,isSymbolicLink}
    roles: probes
    flow: none
  - {call: "java.nio.file.Files.{size,probeContentType,getLastModifiedTime,isSameFile}", flow: none}
  - call:
      - java.nio.file.Files.{newInputStream,newBufferedReader,newByteChannel,readAllBytes,readAllLines,readString,lines}
      - java.nio.channels.{FileChannel,AsynchronousFileChannel}.open
    sink: {path-traversal: 0}
    roles: opens
    source: local
    flow: part
    flow_from: 0
    marks: indirect
  - {call: "java.nio.file.Files.{newInputStream,newBufferedReader}", returns: java.io.InputStream}
  - {call: "java.nio.file.Files.{readAllBytes,readString}", returns: str}
  - call:
      - java.nio.file.Files.{write,writeString,newOutputStream,newBufferedWriter,delete,deleteIfExists}
      - java.nio.file.Files.{createFile,createDirectory,createDirectories,setPosixFilePermissions}
    sink: {path-traversal: 0}
    roles: [opens, writes]
  - {call: java.nio.file.Files.move, sink: {path-traversal: [0, 1]}, roles: writes}
  - {call: "java.nio.file.Files.{createLink,createSymbolicLink}", sink: {path-traversal: 0}, roles: writes}
  - {call: "java.nio.file.Files.{createLink,createSymbolicLink}", sink: {path-traversal: 1}, without: member}
  - {call: "java.nio.file.Files.{createLink,createSymbolicLink}", sink: {archive-link: 1}, needs: member}
  # Either side of a copy may be a stream.
  - {call: java.nio.file.Files.copy, when: {0: {is: java.nio.file.Path}}, sink: {path-traversal: 0}}
  - {call: java.nio.file.Files.copy, when: {1: {is: java.nio.file.Path}}, sink: {path-traversal: 1}, roles: writes}
  - call: java.nio.file.Files.{list,walk,walkFileTree,find,newDirectoryStream}
    sink: {path-traversal: 0}
    returns: list
    elements: java.nio.file.Path
  - {call: "java.nio.file.Files.{createTempFile,createTempDirectory}", flow: none, returns: java.nio.file.Path}

  - {call: java.io.ObjectInputStream, effect: absorb, flow: whole, flow_from: 0}
  - {call: java.io.ObjectInputStream.setObjectInputFilter, set: {filter: 0}}
  - {call: org.apache.commons.io.serialization.ValidatingObjectInputStream, keep: {filter: 0}, returns: java.io.ObjectInputStream}
  - {call: org.apache.commons.io.input.ClassLoaderObjectInputStream, flow: whole, flow_from: 1, returns: java.io.ObjectInputStream}
  - {call: org.springframework.core.ConfigurableObjectInputStream, flow: whole, flow_from: 0, returns: java.io.ObjectInputStream}
  - call: java.io.ObjectInputStream.{readObject,readUnshared}
    unless:
      self#filter: {given: true}
      # A subclass may refuse some classes, or only say where they are loaded from.
      self: {code: "(?i)InvalidClass|Security|allow|white|black|deny|denied|trust|check|valid|filter|accept|safe|permit"}
    sink: {unsafe-deserialization: self}
  - {call: java.io.ObjectStreamClass.getName, flow: none}
  - {call: java.beans.XMLDecoder, flow: whole, flow_from: 0}
  - {call: java.beans.XMLDecoder.readObject, sink: {unsafe-deserialization: self}}
