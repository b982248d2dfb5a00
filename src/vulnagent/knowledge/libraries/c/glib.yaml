library: GLib
language: c

rows:
  - {call: libc.g_malloc, memory: {does: allocate, count: 0, family: malloc}}
  - {call: libc.g_malloc0, memory: {does: allocate, count: 0, family: malloc, zeroed: true}}
  - {call: libc.g_try_malloc, memory: {does: allocate, count: 0, family: malloc, fails: true}}
  - {call: libc.g_realloc, memory: {does: resize, from: 0, count: 1, family: malloc}}
  - {call: libc.g_free, memory: {does: release, from: 0, family: malloc}}
  - {call: libc.g_strlcpy, memory: {does: copy-text, to: 0, from: 1, count: 2, terminates: true}}
  - {call: libc.g_snprintf, memory: {does: format, to: 0, count: 1, format: 2}}
  - {call: libc.g_shell_quote, sanitises: command-injection, memory: {does: derive, from: 0, family: malloc}}
  - {call: "libc.{g_spawn_command_line_sync,g_spawn_command_line_async}", sink: {command-injection: 0}, memory: {changes: [1, 2, 3]}}
