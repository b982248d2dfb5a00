library: C++'s operators, and what the models of its standard library are built on
language: cpp

rows:
  - {call: libc.operator new, memory: {does: allocate, count: 0, family: new}}
  - {call: "libc.operator new[]", memory: {does: allocate, count: 0, family: "new[]"}}
  - {call: libc.operator new nothrow, memory: {does: allocate, count: 0, family: new, fails: true}}
  - {call: "libc.operator new[] nothrow", memory: {does: allocate, count: 0, family: "new[]", fails: true}}
  - {call: libc.operator delete, memory: {does: release, from: 0, family: new}}
  - {call: "libc.operator delete[]", memory: {does: release, from: 0, family: "new[]"}}
  - {call: libc.__reallocate, memory: {does: resize, from: 0, count: 1, family: "new[]"}}
  - {call: libc.__open_file, sink: {path-traversal: 0}, roles: opens}
  - {call: libc.__stream_state, memory: {does: number, range: [0, 1], arbitrary: true}}
  - {call: libc.__element, memory: {does: index, to: 0, from: 1, count: [2, 3], pattern: 3}}
