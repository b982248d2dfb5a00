library: Commons Lang, Commons IO, Guava and Spring's utilities
language: java

aliases:
  org.apache.commons.lang: org.apache.commons.lang3
  "{org.springframework.util,org.codehaus.plexus.util}.StringUtils": org.apache.commons.lang3.StringUtils
  com.google.common.base.Strings: org.apache.commons.lang3.StringUtils
  cn.hutool.core.util.StrUtil: org.apache.commons.lang3.StringUtils

rows:
  - {call: "org.apache.commons.lang3.StringUtils.{isEmpty,isBlank,isNullOrEmpty}", operator: not, as: 0}
  - {call: "org.apache.commons.lang3.StringUtils.{isNotEmpty,isNotBlank,hasText,hasLength}", guard: {passes: false}}
  - {call: "org.apache.commons.lang3.StringUtils.{isNumeric,isAlpha,isAlphanumeric}", guard: {}}
  - {call: "org.apache.commons.lang3.math.NumberUtils.{isDigits,isNumber,isCreatable,isParsable}", guard: {}}
  - {call: "org.apache.commons.lang3.math.NumberUtils.{toInt,toLong,toDouble,createInteger,createLong}", sanitises: all}
  - {call: "org.apache.commons.lang3.StringUtils.{contains,containsIgnoreCase}", operator: in, as: [1, 0]}
  - {call: org.apache.commons.lang3.StringUtils.containsAny, effect: contains-any, as: [0, 1]}
  - {call: org.apache.commons.lang3.StringUtils.substringAfterLast, when: {1: [/, .]}, sanitises: path-traversal}
  - {call: org.apache.commons.lang3.ArrayUtils.contains, operator: in, as: [1, 0]}
  - {call: "org.apache.commons.lang3.StringUtils.{startsWith,startsWithIgnoreCase}", effect: starts-with, as: [0, 1]}
  - {call: "org.apache.commons.lang3.StringUtils.{endsWith,endsWithIgnoreCase}", effect: ends-with, as: [0, 1]}
  - {call: org.apache.commons.lang3.StringUtils.replace, effect: replace, as: [0, 1, 2]}
  - {call: org.apache.commons.lang3.StringUtils.remove, effect: replace, as: [0, 1, {constant: ""}]}
  - {call: org.apache.commons.lang3.StringUtils.join, effect: join, as: [1, 0], when: {1: {given: true}}}
  - call: org.apache.commons.lang3.StringUtils.{trim,trimToNull,trimToEmpty,strip,nullToEmpty,emptyToNull,lowerCase,upperCase,capitalize}
    flow: whole
    flow_from: 0
    returns: str
  - {call: "org.apache.commons.lang3.{StringUtils.defaultString,StringUtils.defaultIfEmpty,StringUtils.defaultIfBlank,ObjectUtils.defaultIfNull}", effect: choose}
  - call: org.apache.commons.lang3.StringUtils.{substring,substringBefore,substringAfter,substringBeforeLast,substringAfterLast,substringBetween,left,right,abbreviate,removeStart,removeEnd,split}
    flow: part
    flow_from: 0
  - {call: "org.apache.commons.lang3.exception.ExceptionUtils.{getStackTrace,getFullStackTrace}", flow: whole, marks: trace, returns: str}
  - {call: "{com.google.common.base.Preconditions.checkArgument,org.springframework.util.Assert.isTrue,org.apache.commons.lang3.Validate.isTrue}", effect: require}

  - call:
      - org.apache.commons.io.FilenameUtils.{getName,getBaseName,getExtension}
      - org.apache.commons.lang3.StringUtils.{getFilename,getFilenameExtension}
      - com.google.common.io.Files.{getNameWithoutExtension,getFileExtension}
    flow: part
    returns: str
    sanitises: path-traversal
  - {call: org.apache.commons.lang3.StringUtils.cleanPath, flow: whole, marks: resolved, returns: str}
  - {call: org.apache.commons.io.FilenameUtils.concat, flow: whole, marks: resolved, returns: str}
  # It gives null for a path that climbs above its start, but leaves one absolute.
  - {call: org.apache.commons.io.FilenameUtils.normalize, flow: whole, flow_from: 0, marks: resolved, returns: str}
  - {call: "org.apache.commons.io.{FileUtils,FilenameUtils}.directoryContains", guard: {of: 1, clears: path-traversal}}
  - {call: org.apache.commons.io.FileUtils.getFile, flow: whole, returns: java.io.File}
  - call:
      - org.apache.commons.io.FileUtils.{readFileToString,readFileToByteArray,readLines,openInputStream,lineIterator,listFiles}
      - com.google.common.io.Files.{toString,toByteArray,readLines,asByteSource,asCharSource}
      - cn.hutool.core.io.FileUtil.{readBytes,readString,readUtf8String,readLines,getInputStream}
    sink: {path-traversal: 0}
    flow: part
    flow_from: 0
    marks: indirect
  - call:
      - org.apache.commons.io.FileUtils.{write,writeStringToFile,writeByteArrayToFile,writeLines,openOutputStream,touch}
      - org.apache.commons.io.FileUtils.{forceDelete,deleteQuietly,deleteDirectory,cleanDirectory,forceMkdir}
      - org.springframework.util.FileSystemUtils.deleteRecursively
      - cn.hutool.core.io.FileUtil.{del,touch,mkdir}
    sink: {path-traversal: 0}
    roles: writes
  - call: org.apache.commons.io.FileUtils.{copyFile,moveFile,copyDirectory,moveDirectory,copyFileToDirectory}
    sink: {path-traversal: 0}
  - call:
      - org.apache.commons.io.FileUtils.{copyFile,moveFile,copyDirectory,moveDirectory,copyFileToDirectory}
      - org.apache.commons.io.FileUtils.{copyInputStreamToFile,copyToFile,copyURLToFile}
      - org.springframework.util.FileCopyUtils.copy
      - com.google.common.io.Files.{write,copy,move}
    when: {1: {is: java.io.File}}
    sink: {path-traversal: 1}
    roles: writes
  - {call: "org.springframework.util.FileCopyUtils.{copy,copyToByteArray}", when: {0: {is: java.io.File}}, sink: {path-traversal: 0}, marks: indirect}
  - call:
      - org.apache.commons.io.IOUtils.{toString,toByteArray,toInputStream,readLines}
      - org.springframework.util.{StreamUtils,FileCopyUtils}.{copyToString,copyToByteArray}
      - com.google.common.io.{ByteStreams.toByteArray,CharStreams.toString}
    flow: whole
    flow_from: 0
  - call: [org.apache.commons.io.IOUtils.copy, org.springframework.util.StreamUtils.copy, com.google.common.io.ByteStreams.copy]
    when: {1: {is: java.lang.StringBuilder}}
    effect: write
    as: [1, 0]
