rule: missing-terminator
title: Missing string terminator
cwe: 170
severity: medium
agent: semantic

what: Text that may lack its closing NUL is used as a string.
why: >-
  `strncpy`, `memcpy` and `read` do not add one, so the next string function runs on into other memory.
advice: Keep the last byte free, and write the terminator yourself.

language: c
bad: |
  #include <stdio.h>
  #include <string.h>

  void print_label(void)
  {
      char label[8];
      strncpy(label, "temperature", sizeof label);
      puts(label);
  }

better: |
  #include <stdio.h>
  #include <string.h>

  void print_label(void)
  {
      char label[8];
      strncpy(label, "temperature", sizeof label - 1);
      label[sizeof label - 1] = '\0';
      puts(label);
  }
