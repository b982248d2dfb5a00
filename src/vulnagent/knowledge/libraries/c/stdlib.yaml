library: C's memory, numbers and processes
language: c

rows:
  - {call: libc.malloc, memory: {does: allocate, count: 0, family: malloc, fails: true}}
  - {call: libc.calloc, memory: {does: allocate, count: [0, 1], family: malloc, fails: true, zeroed: true}}
  - {call: "libc.{aligned_alloc,memalign}", memory: {does: allocate, count: 1, family: malloc, fails: true}}
  - {call: "libc.{alloca,_alloca}", memory: {does: allocate, count: 0, family: stack}}
  - {call: libc.realloc, memory: {does: resize, from: 0, count: 1, family: malloc, fails: true}}
  - {call: libc.reallocarray, memory: {does: resize, from: 0, count: [1, 2], family: malloc, fails: true}}
  - {call: libc.free, memory: {does: release, from: 0, family: malloc}}

  - {call: "libc.{atoi,atol,atoll,atof}", memory: {does: parse, from: 0}}
  - call: libc.{strtol,strtoll,strtoul,strtoull,strtod,strtof,strtold,strtoimax,strtoumax}
    memory: {does: parse, from: 0, to: 1}
  - {call: "libc.{wcstol,wcstoll,wcstoul,wcstoull,wcstod}", memory: {does: parse, from: 0, to: 1, unit: 4}}
  - {call: "libc.{abs,labs,llabs,imaxabs,fabs,fabsf,fabsl}", memory: {does: magnitude}}
  - {call: "libc.{sqrt,sqrtf,sqrtl}", memory: {does: root}}
  - {call: "libc.{htons,ntohs,htonl,ntohl,be16toh,be32toh,be64toh,le16toh,le32toh,le64toh}", memory: {does: reorder}}
  - call: libc.{rand,random,lrand48}
    memory: {does: number, range: [0, 2147483647], arbitrary: true}
    misuse: predictable-value
    note: this generator can be predicted
  - call: libc.{srand,srandom,pow,floor,ceil,round,log,exp,sin,cos,fmod,sleep,usleep,getpid,clock,difftime,strerror}
  - {call: libc.qsort, memory: {changes: 0}}
  - {call: libc.time, memory: {changes: 0}}

  - {call: "libc.{getenv,secure_getenv}", source: local, memory: {does: input, fails: true}}
  - {call: libc.getpass, source: password, memory: {does: input}}
  - {call: "libc.{exit,_exit,_Exit,quick_exit,abort,longjmp,siglongjmp,pthread_exit}", effect: never-returns}
  - {call: "libc.{err,errx,verr,verrx,unreachable,trap,__assert_fail}", effect: never-returns}
  - {call: "libc.{system,_system,_wsystem}", sink: {command-injection: 0}}
  - {call: "libc.{execl,execlp,execle}", sink: {command-injection: 0, argument-injection: 1+}}
  - {call: "libc.{execv,execvp,execve,execvpe}", sink: {command-injection: 0, argument-injection: "1[0+]"}}
  - {call: libc.wordexp, sink: {command-injection: 0}, memory: {changes: 1}}
