rule: buffer-underread
title: Buffer under-read
cwe: 127
severity: medium
agent: semantic

what: A read comes from before the start of a buffer.
why: It discloses the memory in front of the buffer, or it crashes the program.
advice: Test the lower bound as well as the upper one, or use an unsigned index.

language: c
bad: |
  #include <stdio.h>
  #include <stdlib.h>

  static const int prices[3] = {250, 400, 550};

  int main(int argc, char **argv)
  {
      if (argc < 2)
          return 1;
      int size = atoi(argv[1]);
      if (size >= 3)
          return 1;
      printf("%d\n", prices[size]);
      return 0;
  }

better: |
  #include <stdio.h>
  #include <stdlib.h>

  static const int prices[3] = {250, 400, 550};

  int main(int argc, char **argv)
  {
      if (argc < 2)
          return 1;
      int size = atoi(argv[1]);
      if (size < 0 || size >= 3)
          return 1;
      printf("%d\n", prices[size]);
      return 0;
  }
