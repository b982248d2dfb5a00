library: POSIX
language: c

rows:
  - call: libc.{open,open64,creat}
    sink: {path-traversal: 0}
    roles: opens
    memory: {does: open, family: descriptor, texts: 0}
  - {call: libc.openat, sink: {path-traversal: 1}, memory: {does: open, family: descriptor}}
  - {call: "libc.{socket,dup}", memory: {does: open, family: descriptor}}
  - {call: "libc.{accept,accept4}", memory: {does: open, family: descriptor, uses: 0, changes: [1, 2]}}
  - {call: "libc.{close,closesocket}", memory: {does: release, from: 0, family: descriptor}}
  - {call: libc.opendir, sink: {path-traversal: 0}, memory: {does: open, family: directory}}
  - {call: libc.closedir, memory: {does: release, from: 0, family: directory}}
  - {call: "libc.{readdir,lseek,fsync,ftruncate,fchmod,fchown,isatty,flock}", memory: {uses: 0}}
  - {call: "libc.{bind,connect,listen,setsockopt,shutdown}", memory: {uses: 0}}
  - {call: libc.fstat, memory: {uses: 0, changes: 1}}

  - {call: "libc.{read,pread}", source: local, memory: {does: receive, to: 1, count: 2, uses: 0, fails: true}}
  - {call: libc.recv, source: remote, memory: {does: receive, to: 1, count: 2, uses: 0, fails: true}}
  - call: libc.recvfrom
    source: remote
    memory: {does: receive, to: 1, count: 2, uses: 0, changes: [4, 5], fails: true}
  - {call: libc.readlink, source: local, memory: {does: receive, to: 1, count: 2, fails: true}}
  - {call: "libc.{write,pwrite,send,sendto}", memory: {does: read, from: 1, count: 2, uses: 0}}
  - {call: "libc.{getcwd,gethostname,getrandom}", memory: {does: write, to: 0, count: 1}}
  - {call: libc.inet_ntop, memory: {does: write, to: 2, count: 3}}
  - call: libc.{inet_addr,getopt,getopt_long}
  - {read: libc.optarg, source: local}

  - {call: libc.access, roles: probes}
  - {call: "libc.{stat,lstat}", roles: probes, memory: {changes: 1}}
  - {call: "libc.{unlink,rmdir,chmod,chown,truncate}", sink: {path-traversal: 0}, roles: opens}
  - {call: "libc.{mkdir,chdir,dlopen}", sink: {path-traversal: 0}}
  - {call: libc.realpath, marks: resolved, memory: {does: derive, from: 0, to: 1, family: malloc}}
  - {call: libc.basename, sanitises: path-traversal, memory: {does: derive, from: 0}}
  - {call: libc.dirname, memory: {does: derive, from: 0}}

  - {call: "libc.{pthread_mutex_lock,pthread_spin_lock,pthread_rwlock_wrlock,mtx_lock}", memory: {does: lock, from: 0}}
  - call: libc.{pthread_mutex_unlock,pthread_spin_unlock,pthread_rwlock_unlock,mtx_unlock}
    memory: {does: unlock, from: 0}
  - {call: "libc.{pthread_mutex_trylock,pthread_mutex_timedlock}", memory: {does: lock, from: 0, fails: true}}
  - call: libc.{pthread_mutex_init,pthread_mutex_destroy}
    memory: {does: reset-lock, from: 0}
  - {call: "libc.{pthread_rwlock_rdlock,pthread_rwlock_tryrdlock,mtx_trylock}", memory: {does: reset-lock, from: 0}}
  - call: libc.{pthread_cond_signal,pthread_cond_broadcast}
