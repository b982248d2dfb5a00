rule: endless-loop
title: Endless loop
cwe: 835
severity: medium
agent: semantic

what: A loop has an exit condition that can never be met, always or for some input.
why: The program hangs and keeps a processor busy.
advice: Make each pass move towards the exit, with a counter wide enough to reach it, and stop at the end of input.

language: c
bad: |
  #include <stdio.h>

  void print_codes(void)
  {
      for (unsigned char code = 0; code < 256; code++)
          printf("%d\n", code);
  }

better: |
  #include <stdio.h>

  void print_codes(void)
  {
      for (int code = 0; code < 256; code++)
          printf("%d\n", code);
  }
