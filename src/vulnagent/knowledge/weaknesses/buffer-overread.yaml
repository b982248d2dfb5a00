rule: buffer-overread
title: Buffer over-read
cwe: 126
severity: medium
agent: semantic

what: A read goes past the end of a buffer.
why: It discloses the memory that follows, which may hold keys or addresses, or it crashes the program.
advice: Bound the read by the size of the source, not only by that of the destination.

language: c
bad: |
  #include <stdio.h>

  void write_header(FILE *out)
  {
      const char magic[4] = {'P', 'A', 'K', '1'};
      fwrite(magic, 1, 16, out);
  }

better: |
  #include <stdio.h>

  void write_header(FILE *out)
  {
      const char magic[4] = {'P', 'A', 'K', '1'};
      fwrite(magic, 1, sizeof magic, out);
  }
