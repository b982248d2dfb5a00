library: The Linux kernel
language: c

rows:
  - {call: "libc.{kmalloc,vmalloc,kvmalloc}", memory: {does: allocate, count: 0, family: kernel, fails: true}}
  - call: libc.{kzalloc,vzalloc,kvzalloc}
    memory: {does: allocate, count: 0, family: kernel, fails: true, zeroed: true}
  - {call: libc.kcalloc, memory: {does: allocate, count: [0, 1], family: kernel, fails: true, zeroed: true}}
  - {call: libc.kmalloc_array, memory: {does: allocate, count: [0, 1], family: kernel, fails: true}}
  - {call: libc.krealloc, memory: {does: resize, from: 0, count: 1, family: kernel, fails: true}}
  - {call: libc.kstrdup, memory: {does: duplicate, from: 0, family: kernel, fails: true}}
  - {call: "libc.{kfree,vfree,kvfree,kfree_sensitive}", memory: {does: release, from: 0, family: kernel}}
  - {call: libc.copy_from_user, source: local, memory: {does: receive, to: 0, count: 2}}
  - {call: libc.copy_to_user, memory: {does: read, from: 1, count: 2}}
  - {call: "libc.{mutex_lock,spin_lock,spin_lock_irq,spin_lock_bh}", memory: {does: lock, from: 0}}
  - {call: "libc.{mutex_unlock,spin_unlock,spin_unlock_irq,spin_unlock_bh}", memory: {does: unlock, from: 0}}
  - {call: "libc.{printk,pr_err,pr_warn,pr_info,pr_debug}", memory: {does: format, format: 0, logs: true}}
  - {call: "libc.{panic,BUG}", effect: never-returns}
