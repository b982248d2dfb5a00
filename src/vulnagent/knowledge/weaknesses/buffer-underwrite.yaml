rule: buffer-underwrite
title: Buffer underwrite
cwe: 124
severity: high
agent: semantic

what: A write lands before the start of a buffer.
why: With a negative index, whoever supplies the index chooses which memory is changed.
advice: Test the lower bound as well as the upper one, or use an unsigned index.

language: c
bad: |
  #include <stdlib.h>

  static int taken[40];

  int main(int argc, char **argv)
  {
      if (argc < 2)
          return 1;
      int seat = atoi(argv[1]);
      if (seat >= 40)
          return 1;
      taken[seat] = 1;
      return 0;
  }

better: |
  #include <stdlib.h>

  static int taken[40];

  int main(int argc, char **argv)
  {
      if (argc < 2)
          return 1;
      int seat = atoi(argv[1]);
      if (seat < 0 || seat >= 40)
          return 1;
      taken[seat] = 1;
      return 0;
  }
