library: PHP's files, archives and processes
language: php

rows:
  - call: &shell builtins.{system,exec,shell_exec,passthru,popen,expect_popen}
    sink: {command-injection: 0|command}
  # These have options that run a command, and a quoted word can still be an option.
  - call: *shell
    unless: {0|command: {matches: '^(?!(\S*/)?(git (clone|fetch|pull|ls-remote|archive)|hg|svn) )|\s--\s'}}
    when: {0|command: {matches: '(^|\s)[^-\s]\S* \x00'}}
    sink: {argument-injection: 0|command}
    needs: shell-quoted
  - call: builtins.proc_open
    sink: {command-injection: "0|command[top]"}
  - call: builtins.proc_open
    when: {0|command: {is: list}}
    sink: {command-injection: "0|command[0]", argument-injection: "0|command[1+]"}
  - call: builtins.pcntl_exec
    sink: {command-injection: 0}
  - call: builtins.ssh2_exec
    sink: {command-injection: 1}
  - call: builtins.escapeshellarg
    flow: whole
    sanitises: command-injection
    marks: shell-quoted
  - {call: builtins.escapeshellcmd, flow: whole, sanitises: command-injection}

  # These open addresses as well as files. The names around the call tell which is meant.
  - call: &fetch builtins.{file_get_contents,fopen,file,readfile,getimagesize,simplexml_load_file}
    unless: {0|filename: &url {matches: "(?i)^(https?|ftp)://"}}
    sink: {file-or-address: 0|filename}
    roles: opens
    keep: {name: 0}
  - call: *fetch
    when: {0|filename: *url}
    sink: {ssrf: 0|filename}
  - call: &read builtins.{file_get_contents,fopen,file}
    when: {0|filename: "php://input"}
    source: remote
  - {call: *read, when: {0: {is: php.<uploaded file>}}, source: remote}
  - {call: *read, source: local}
  - call: builtins.{fgets,fread,fgetc,fgetcsv,fscanf,stream_get_contents,stream_get_line,gzread}
    flow: part
    flow_from: 0
  - {read: builtins.STDIN, source: local}
  - call:
      - builtins.{unlink,rmdir,mkdir,touch,chmod,chown,chgrp,file_put_contents}
    sink: {path-traversal: 0|filename|directory}
    roles: [writes, opens]
  - call: builtins.file_put_contents
    when: {0: &script {matches: '\.(php|phtml|inc)$'}}
    sink: {code-injection: 1}
    note: &is-run it is written into a file that PHP runs
  - {call: "builtins.{fwrite,fputs}", when: {0#name: *script}, sink: {code-injection: 1}, note: *is-run}
  - {call: builtins.copy, sink: {file-or-address: 0, path-traversal: 1}, roles: writes}
  - {call: "builtins.{rename,link,symlink}", sink: {path-traversal: [0, 1]}, roles: writes}
  - call: builtins.move_uploaded_file
    sink: {path-traversal: 1}
    roles: writes
  - call:
      - builtins.{opendir,scandir,dir,glob,chdir,readlink,show_source,highlight_file,php_strip_whitespace}
      - builtins.{parse_ini_file,gzopen,gzfile,readgzfile,bzopen,yaml_parse_file}
      - builtins.imagecreatefrom{png,jpeg,gif,webp}
      - php.{splfileobject,directoryiterator,filesystemiterator,recursivedirectoryiterator,phar,phardata}
    sink: {path-traversal: 0}
  - call: builtins.{file_exists,is_file,is_dir,is_readable,is_writable,is_writeable,is_link}
    flow: none
  - call:
      - builtins.{filesize,filemtime,filectime,fileperms,filetype,stat,mime_content_type,finfo_file,is_uploaded_file}
      - builtins.{md5_file,sha1_file,hash_file,feof,fclose,fwrite,fputs,fputcsv,fseek,ftell,flock,exif_imagetype}
    flow: none
  - {call: builtins.tempnam, flow: part, flow_from: 0}
  - call: builtins.basename
    flow: part
    flow_from: 0
    sanitises: &paths path-traversal
    note: only the last part of the path is kept
  - {call: builtins.realpath, flow: whole, marks: resolved}
  - {call: builtins.dirname, flow: part, flow_from: 0}
  - {call: builtins.pathinfo, flow: part, flow_from: 0}
  - {call: builtins.pathinfo, unless: {1: {given: true}}, returns: php.<path>}
  - {call: "php.<path>.[]", flow: part, flow_from: self}
  - {call: "php.<path>.[]", when: {0: [basename, filename, extension]}, sanitises: *paths}
  - {read: builtins.PATHINFO_DIRNAME, constant: 1}
  - {call: builtins.pathinfo, when: {1: {given: true}}, unless: {1: 1}, sanitises: *paths}

  # `extractTo` cleans the names itself.
  - {call: php.ziparchive, returns: php.ziparchive, flow: none}
  - {call: php.ziparchive.open, sink: {path-traversal: 0}}
  - {call: php.ziparchive.extractTo, sink: {path-traversal: 0}}
  - {call: php.ziparchive.addFile, sink: {path-traversal: 0}}
  - call: ["{php.ziparchive,*}.{getNameIndex,statIndex}", builtins.zip_entry_name]
    source: remote
    marks: member
