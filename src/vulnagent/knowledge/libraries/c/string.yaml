library: C's strings and characters
language: c

rows:
  - {call: "libc.{memcpy,memmove}", memory: {does: copy, to: 0, from: 1, count: 2}}
  - {call: "libc.{wmemcpy,wmemmove}", memory: {does: copy, to: 0, from: 1, count: 2, unit: 4}}
  - {call: libc.bcopy, memory: {does: copy, to: 1, from: 0, count: 2}}
  - {call: libc.memset, memory: {does: fill, to: 0, from: 1, count: 2}}
  - {call: libc.wmemset, memory: {does: fill, to: 0, from: 1, count: 2, unit: 4}}
  - {call: "libc.{bzero,explicit_bzero}", memory: {does: fill, to: 0, count: 1}}
  - {call: "libc.{memcmp,bcmp}", memory: {does: read, from: 0, pattern: 1, count: 2}}
  - {call: "libc.{memchr,memrchr,memmem}", memory: {does: search, from: 0}}

  - {call: libc.strlen, memory: {does: length, from: 0}}
  - {call: libc.strnlen, memory: {does: length, from: 0, count: 1}}
  - {call: libc.wcslen, memory: {does: length, from: 0, unit: 4}}
  - {call: libc.wcsnlen, memory: {does: length, from: 0, count: 1, unit: 4}}
  - {call: libc.strcpy, memory: {does: copy-text, to: 0, from: 1}}
  - {call: libc.wcscpy, memory: {does: copy-text, to: 0, from: 1, unit: 4}}
  - {call: libc.strncpy, memory: {does: copy-text, to: 0, from: 1, count: 2}}
  - {call: libc.wcsncpy, memory: {does: copy-text, to: 0, from: 1, count: 2, unit: 4}}
  - {call: "libc.{strlcpy,strscpy}", memory: {does: copy-text, to: 0, from: 1, count: 2, terminates: true}}
  - {call: libc.strcat, memory: {does: append-text, to: 0, from: 1}}
  - {call: libc.wcscat, memory: {does: append-text, to: 0, from: 1, unit: 4}}
  - {call: libc.strncat, memory: {does: append-text, to: 0, from: 1, count: 2}}
  - {call: libc.wcsncat, memory: {does: append-text, to: 0, from: 1, count: 2, unit: 4}}
  - {call: libc.strlcat, memory: {does: append-text, to: 0, from: 1, count: 2, terminates: true}}
  - {call: "libc.{strdup,_strdup}", memory: {does: duplicate, from: 0, family: malloc, fails: true}}
  - {call: libc.strndup, memory: {does: duplicate, from: 0, count: 1, family: malloc, fails: true}}
  - {call: "libc.{wcsdup,_wcsdup}", memory: {does: duplicate, from: 0, family: malloc, fails: true, unit: 4}}

  - {call: "libc.{strcmp,strcasecmp,stricmp,_stricmp,strcoll}", memory: {does: compare, from: 0, pattern: 1}}
  - {call: "libc.{strncmp,strncasecmp,_strnicmp}", memory: {does: compare, from: 0, pattern: 1, count: 2}}
  - {call: "libc.{wcscmp,wcscasecmp}", memory: {does: compare, from: 0, pattern: 1, unit: 4}}
  - {call: libc.wcsncmp, memory: {does: compare, from: 0, pattern: 1, count: 2, unit: 4}}
  - {call: "libc.{strchr,strrchr,strstr,strcasestr,index,rindex}", memory: {does: find, from: 0, pattern: 1}}
  - {call: "libc.{wcschr,wcsrchr,wcsstr}", memory: {does: find, from: 0, pattern: 1, unit: 4}}
  - {call: libc.strpbrk, memory: {does: find, from: 0, pattern: 1, any_of: true}}
  - {call: libc.strspn, memory: {does: span, from: 0, pattern: 1}}
  - {call: libc.strcspn, memory: {does: span, from: 0, pattern: 1, any_of: true}}
  - {call: libc.strtok, memory: {does: token, from: 0}}
  - {call: libc.strtok_r, memory: {does: token, from: 0, changes: 2}}
  - {call: libc.strftime, memory: {does: write, to: 0, count: 1}}

  - {call: "libc.{isdigit,iswdigit}", memory: {does: classify, range: [48, 57]}}
  - {call: "libc.{isxdigit,iswxdigit}", memory: {does: classify, range: [48, 102]}}
  - {call: "libc.{isalnum,iswalnum}", memory: {does: classify, range: [48, 122]}}
  - {call: "libc.{isalpha,iswalpha}", memory: {does: classify, range: [65, 122]}}
  - {call: libc.isupper, memory: {does: classify, range: [65, 90]}}
  - {call: libc.islower, memory: {does: classify, range: [97, 122]}}
  - {call: "libc.{isspace,isblank,iswspace}", memory: {does: classify, range: [9, 32]}}
  - {call: "libc.{isprint,isgraph,ispunct}", memory: {does: classify, range: [32, 126]}}
  - {call: "libc.{tolower,toupper}", memory: {does: reorder, range: [0, 255]}}
