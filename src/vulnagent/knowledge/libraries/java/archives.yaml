library: java.util.zip and Commons Compress
language: java

aliases:
  java.util.jar.JarEntry: java.util.zip.ZipEntry
  java.util.jar.JarFile: java.util.zip.ZipFile
  java.util.jar.JarInputStream: java.util.zip.ZipInputStream
  org.apache.commons.compress.archivers.{ArchiveEntry,zip.ZipArchiveEntry,tar.TarArchiveEntry}: java.util.zip.ZipEntry
  org.apache.commons.compress.archivers.{jar.JarArchiveEntry,sevenz.SevenZArchiveEntry}: java.util.zip.ZipEntry
  org.apache.commons.compress.archivers.{ArchiveInputStream,zip.ZipArchiveInputStream}: java.util.zip.ZipInputStream
  org.apache.commons.compress.archivers.{tar.TarArchiveInputStream,sevenz.SevenZFile}: java.util.zip.ZipInputStream
  org.apache.commons.compress.archivers.zip.ZipFile: java.util.zip.ZipFile
  org.apache.tools.zip: java.util.zip
  org.apache.tools.tar.TarEntry: java.util.zip.ZipEntry
  org.apache.tools.tar.TarInputStream: java.util.zip.ZipInputStream

extends:
  java.util.zip.ZipInputStream: java.io.InputStream

rows:
  - {call: java.util.zip.ZipFile, sink: {path-traversal: 0}}
  - {call: java.util.zip.ZipInputStream, flow: whole, flow_from: 0}
  - call: java.util.zip.ZipFile.{entries,stream,getEntries,getEntriesInPhysicalOrder}
    returns: list
    elements: java.util.zip.ZipEntry
    flow: none
  - call: java.util.zip.ZipInputStream.{getNextEntry,getNextJarEntry,getNextTarEntry,getNextZipEntry}
    returns: java.util.zip.ZipEntry
    flow: none
  - {call: java.util.zip.ZipFile.getInputStream, returns: java.io.InputStream, flow: none}
  # An entry that the program makes or asks for by name is its own.
  - {call: "java.util.zip.{ZipEntry,ZipFile.getEntry}", returns: java.util.zip.<own entry>, flow: whole, flow_from: 0}
  - {call: "java.util.zip.<own entry>.getName", flow: whole, returns: str}
  - {call: "java.util.zip.ZipEntry.{getName,getLinkName}", source: remote, marks: member, returns: str}
  - {call: net.lingala.zip4j.model.FileHeader.getFileName, source: remote, marks: member, returns: str}
