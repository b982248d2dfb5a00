library: Commons FileUpload
language: java

aliases:
  org.apache.tomcat.util.http.fileupload: org.apache.commons.fileupload
  org.apache.commons.fileupload2.core: org.apache.commons.fileupload
  org.apache.commons.fileupload.{FileItemStream,FileItemInput,disk.DiskFileItem}: org.apache.commons.fileupload.FileItem

rows:
  - call: org.apache.commons.fileupload.{servlet.ServletFileUpload,DiskFileUpload}.{parseRequest,getItemIterator}
    returns: list
    elements: org.apache.commons.fileupload.FileItem
    flow: none
  - call: org.apache.commons.fileupload.FileItem.{getName,getFieldName,getContentType,getString,get}
    source: remote
    returns: str
  - {call: "org.apache.commons.fileupload.FileItem.{getInputStream,openStream}", source: remote, returns: java.io.InputStream}
  - {call: org.apache.commons.fileupload.FileItem.write, sink: {path-traversal: 0}, roles: writes}
