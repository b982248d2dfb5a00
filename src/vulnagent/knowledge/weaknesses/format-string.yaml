rule: format-string
title: Uncontrolled format string
cwe: 134
severity: high
sources: [remote]
reaches: a format string
metacharacters: "%"

what: Input is used as the format of a function such as `printf`.
why: >-
  `%x` and `%s` in the input read the program's memory, and `%n` writes to it.
advice: Use a fixed format, and pass the input as an argument.

language: c
bad: |
  #include <stdio.h>

  int main(int argc, char **argv)
  {
      if (argc > 1)
          printf(argv[1]);
      return 0;
  }

better: |
  #include <stdio.h>

  int main(int argc, char **argv)
  {
      if (argc > 1)
          printf("%s", argv[1]);
      return 0;
  }
