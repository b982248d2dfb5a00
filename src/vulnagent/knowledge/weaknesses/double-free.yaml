rule: double-free
title: Double free
cwe: 415
severity: high
agent: logic

what: The same block is released twice.
why: The allocator can then give one block to two owners, and each overwrites the other's data.
advice: Give each block one owner and one place of release, or set the pointer to null once it is freed.

language: c
bad: |
  #include <stdio.h>
  #include <stdlib.h>

  void echo_line(void)
  {
      char *line = malloc(80);
      if (line == NULL)
          return;
      if (fgets(line, 80, stdin) != NULL)
          fputs(line, stdout);
      else
          free(line);
      free(line);
  }

better: |
  #include <stdio.h>
  #include <stdlib.h>

  void echo_line(void)
  {
      char *line = malloc(80);
      if (line == NULL)
          return;
      if (fgets(line, 80, stdin) != NULL)
          fputs(line, stdout);
      free(line);
  }
