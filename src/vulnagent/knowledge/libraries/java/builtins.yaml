library: java.lang
language: java

aliases:
  java.lang.{String,CharSequence}: builtins.str
  java.lang.{Integer,Long,Short,Byte,Number}: builtins.int
  java.math.{BigInteger,BigDecimal}: builtins.int
  java.lang.{Double,Float}: builtins.float
  java.lang.Boolean: builtins.bool
  java.lang.StringBuffer: java.lang.StringBuilder
  java.lang.Appendable: java.lang.StringBuilder

extends:
  # `*` is a value of unknown type. Its methods are taken to do what the standard ones of that name do.
  "*": [builtins.str, builtins.dict, builtins.list]
  builtins.float: builtins.int
  java.lang.StringBuilder: builtins.str
  java.lang.{Exception,RuntimeException,Error,IllegalArgumentException,IllegalStateException}: java.lang.Throwable
  java.lang.{UnsupportedOperationException,NumberFormatException,SecurityException}: java.lang.Throwable
  ? "{java.io.IOException,java.io.FileNotFoundException,java.sql.SQLException,java.text.ParseException,javax.servlet.ServletException}"
  : java.lang.Throwable

rows:
  # What the front end lowers some constructs to.
  - {call: builtins.<super>, effect: super}
  - {call: builtins.<has>, effect: has}
  - {call: builtins.<refer>, effect: refer}
  - {call: builtins.<partial>, effect: partial}
  - {call: builtins.<length>, effect: length}
  - {call: builtins.<split>, effect: split, as: [0, 1], flow_from: self}
  - {call: builtins.<lock>, roles: locks, flow: none}
  - {call: builtins.<char>, flow: whole, marks: decoded, folds: chr}
  - {call: builtins.<arguments>, source: local, returns: list}
  - {call: builtins.<caught>, flow: none}
  - call: builtins.<caught>
    when:
      0:
        is:
          - java.lang.{Exception,RuntimeException}
          - java.io.IOException
          - "{java.sql,javax.naming,javax.persistence,org.springframework.dao}.*Exception"
    unless: {0: {is: project}} # its text was written for the user
    source: error

  - {call: java.lang.Throwable, effect: absorb, flow: whole}
  - call:
      - java.lang.{Exception,RuntimeException,Error,IllegalArgumentException,IllegalStateException}
      - java.lang.{UnsupportedOperationException,NumberFormatException,SecurityException}
      - "{java.io.IOException,java.io.FileNotFoundException,java.sql.SQLException,java.text.ParseException,javax.servlet.ServletException}"
    effect: absorb
    flow: whole
  - {call: java.lang.SecurityException, roles: rejects}
  - {call: "{java.lang.Throwable,*}.{getMessage,getLocalizedMessage}", flow: whole, returns: str}
  - {call: "{java.lang.Throwable,*}.getCause", flow: whole, returns: java.lang.Throwable}
  - {call: "{java.lang.Throwable,*}.getStackTrace", flow: whole, marks: trace}
  - {call: "{java.lang.Throwable,*}.printStackTrace", flow: none}
  - {call: "{java.lang.Throwable,*}.printStackTrace", when: {0: {is: javax.servlet.<body>}}, sink: {response: self}}
  - {call: "{java.lang.Throwable,*}.printStackTrace", when: {0: {is: java.lang.StringBuilder}}, effect: write, as: [0, self]}

  - {call: "{*,builtins.str}.toString", effect: text, as: [self, self]}
  - {call: "{*,builtins.str}.{hashCode,compareTo,compareToIgnoreCase}", flow: none}
  - {call: "{*,builtins.list,builtins.dict}.clone", effect: copy}
  - {call: builtins.function.<any>, callback: {function: self, arguments: 0+}}
  - {call: "java.lang.Thread", callback: {function: 0}, roles: spawns, returns: java.lang.Thread}
  - {call: java.lang.Thread.start, when: {self: {is: project}}, callback: {function: self}, roles: spawns}
  - {call: java.lang.Thread.start, flow: none}
  - {call: java.lang.Thread.sleep, roles: harmless, flow: none}
  - {call: java.lang.System.exit, effect: never-returns}
  - {call: java.lang.System.arraycopy, effect: absorb, into: 2, flow_from: "0[any value]"}
  - {call: "java.lang.System.{getenv,getProperty}", source: local, flow: whole, flow_from: 1, returns: str}
  - call: java.lang.System.{getenv,getProperty}
    when: {0: {matches: "(?i)(secret|password|passwd|token|(secret|api|private|access)[_.]?key)$"}}
    source: secret
  - {call: java.lang.System.getenv, when: {0: {given: false}}, returns: dict}
  - {read: java.lang.System.in, source: local, returns: java.io.InputStream}
  - {call: java.lang.System.lineSeparator, effect: first, as: [{constant: ""}, {constant: "\n"}]}
  - {call: [java.util.Objects.requireNonNull, com.google.common.base.Preconditions.checkNotNull], effect: first}
  - {call: java.util.Objects.requireNonNullElse, effect: choose}
  - {call: java.util.Objects.toString, effect: text}
  - {call: java.util.Objects.isNull, operator: "==", as: [0, {constant: null}]}
  - {call: "java.util.Objects.{hash,hashCode,nonNull}", flow: none}

  - call: builtins.{int,float}{,.valueOf,.parseInt,.parseLong,.parseShort,.parseByte,.parseDouble,.parseFloat,.decode}
    sanitises: all
    guard: {passes: returns}
    returns: int
  - {call: "*.{asInt,asLong,asDouble,asBoolean,intValue,longValue,getAsInt,getAsLong,getAsBoolean}", sanitises: all}
  - {call: "builtins.bool{,.valueOf,.parseBoolean}", sanitises: all}
  - {read: builtins.bool.TRUE, constant: true}
  - {read: builtins.bool.FALSE, constant: false}
  - {call: builtins.bool.booleanValue, effect: first, flow_from: self}
  - {call: ["builtins.int.{toString,toHexString,intValue,longValue}", "java.lang.Math.{abs,min,max,round,floor,ceil}"], sanitises: all}
  - call: ["java.time.{LocalDate,LocalDateTime,LocalTime,Instant,ZonedDateTime,OffsetDateTime,Duration}{,.parse}", "java.{util,sql}.Date"]
    sanitises: all
  - {call: "java.text.{Simple,}DateFormat.{parse,format}", sanitises: all}
  - {call: java.lang.Enum, sanitises: all}
  - {call: java.lang.Enum.valueOf, sanitises: all, guard: {passes: returns}, returns: owner}
  - {call: java.lang.Enum.values, returns: list, elements: owner, flow: none}
  - {call: "java.lang.Enum.{name,ordinal,toString}", flow: none}
  - call: java.lang.Character.{isLetter,isDigit,isLetterOrDigit,isAlphabetic,isUpperCase,isLowerCase,isJavaIdentifierPart}
    guard: {}
  - {call: "java.lang.Character.{toString,valueOf,toUpperCase,toLowerCase}", effect: first}

  - {call: [builtins.str, "builtins.str.{valueOf,copyValueOf}"], effect: text}
  - {call: "builtins.str.{getBytes,toCharArray,chars,codePoints,intern}", effect: same}
  - {call: "builtins.str.{trim,strip,stripLeading,stripTrailing}", effect: same, folds: strip}
  - {call: builtins.str.toLowerCase, flow: whole, flow_from: self, folds: lower, as: self, returns: str}
  - {call: builtins.str.toUpperCase, flow: whole, flow_from: self, folds: upper, as: self, returns: str}
  - {call: "builtins.str.{equals,equalsIgnoreCase}", operator: "=="} # as a method reference
  - {call: builtins.str.concat, operator: concat}
  - {call: "builtins.str.{substring,subSequence}", operator: slice}
  - {call: builtins.str.charAt, operator: "[]"}
  - {call: builtins.str.codePointAt, flow: part, flow_from: self, marks: code-point, sanitises: all}
  - {call: builtins.str.getChars, effect: absorb, into: 2, flow_from: self}
  - {call: builtins.str.length, flow: none, folds: len}
  - {call: builtins.str.indexOf, effect: find, folds: find}
  - {call: builtins.str.lastIndexOf, flow: none, folds: rfind}
  - {call: builtins.str.regionMatches, flow: none}
  - {call: "builtins.{str,list,dict}.isEmpty", operator: not}
  - {call: builtins.str.isBlank, operator: not}
  - {call: "builtins.{str.contains,list.contains,dict.containsKey}", operator: in, as: [0, self]}
  - {call: builtins.str.startsWith, effect: starts-with, folds: startswith, unless: &in-container {0: {matches: "^java:"}}}
  - {call: builtins.str.startsWith, when: *in-container, guard: {of: self, clears: jndi-injection}}
  - {call: builtins.str.endsWith, effect: ends-with, folds: endswith}
  - {call: builtins.str.replace, effect: replace, folds: true}
  - {call: builtins.str.formatted, operator: "%"}
  - {call: builtins.str.format, operator: "%", as: 0+, unless: &localised {0: {is: "*.Locale*"}}}
  - {call: builtins.str.format, operator: "%", as: 1+, when: *localised}
  - {call: builtins.str.join, effect: join, as: [0, 1], when: {2: {given: false}}}
  - {call: builtins.str.join, operator: concat, as: 1+, when: {2: {given: true}}}
  - {call: "builtins.str.{repeat,indent,lines}", flow: part, flow_from: self}
  - {call: java.text.MessageFormat.format, operator: concat, as: [{constant: "\0"}, 0+]}

  - {call: java.lang.StringBuilder, effect: write, returns: java.lang.StringBuilder, when: {0: {is: int}}, as: self}
  - {call: java.lang.StringBuilder, effect: write, returns: java.lang.StringBuilder, unless: {0: {is: int}}, flow_from: 0}
  - {call: "java.lang.StringBuilder.{append,appendCodePoint,write,writeBytes,print,println}", effect: write, flow_from: 0}
  - {call: "java.lang.StringBuilder.{insert,setCharAt}", effect: write, flow_from: 1}
  - {call: java.lang.StringBuilder.replace, effect: write, flow_from: 2}
  - {call: "java.lang.StringBuilder.{reverse,delete,deleteCharAt,getBuffer}", effect: first, flow_from: self}
  - {call: java.lang.StringBuilder.setLength, when: {0: 0}, effect: put, as: [self, {constant: 0}, {constant: ""}]}
  - {call: "java.lang.StringBuilder.{toString,toByteArray,toCharArray}", effect: text, as: [self, "self[0]"]}
  - {call: java.lang.StringBuilder.substring, operator: slice, as: ["self[0]", 0+]}
  - {call: "java.lang.StringBuilder.{length,isEmpty,indexOf}", flow: none}
  - call: java.io.{PrintWriter,PrintStream,BufferedWriter,OutputStreamWriter,BufferedOutputStream,DataOutputStream}
    when: {0: {is: java.lang.StringBuilder}}
    effect: first
  - {call: java.util.StringJoiner, effect: write, returns: java.util.StringJoiner, flow_from: 1}
  - {call: java.util.StringJoiner.add, effect: write}
  - {call: java.util.StringJoiner.toString, effect: text, as: [self, "self[0]"]}
  - {call: java.util.StringTokenizer, flow: part, flow_from: 0}
  - {call: "java.util.StringTokenizer.{nextToken,nextElement}", flow: part, flow_from: self, returns: str}
  - {call: "java.util.StringTokenizer.{hasMoreTokens,hasMoreElements,countTokens}", flow: none}
