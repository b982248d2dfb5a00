rule: memory-leak
title: Memory leak
cwe: 401
severity: medium
agent: logic

what: On some path, the last pointer to an allocated block is lost.
why: Whoever can make the program take that path again and again exhausts its memory.
advice: Release the block on every way out, for example at one `goto` label, or hand it to a smart pointer.

language: c
bad: |
  #include <stdio.h>
  #include <stdlib.h>

  char *read_line(void)
  {
      char *line = malloc(80);
      if (line == NULL)
          return NULL;
      if (fgets(line, 80, stdin) == NULL) {
          return NULL;
      }
      return line;
  }

better: |
  #include <stdio.h>
  #include <stdlib.h>

  char *read_line(void)
  {
      char *line = malloc(80);
      if (line == NULL)
          return NULL;
      if (fgets(line, 80, stdin) == NULL) {
          free(line);
          return NULL;
      }
      return line;
  }
