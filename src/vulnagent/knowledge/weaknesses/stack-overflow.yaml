rule: stack-overflow
title: Stack buffer overflow
cwe: 121
severity: high
agent: semantic

what: A write goes past the end of a buffer on the stack.
why: It overwrites other variables and the return address, so whoever supplies the data can take over the program.
advice: Bound the write by the buffer's size, and leave room for the terminator.

language: c
bad: |
  #include <stdio.h>
  #include <string.h>

  int main(int argc, char **argv)
  {
      char name[32];
      if (argc < 2)
          return 1;
      strcpy(name, argv[1]);
      puts(name);
      return 0;
  }

better: |
  #include <stdio.h>

  int main(int argc, char **argv)
  {
      char name[32];
      if (argc < 2)
          return 1;
      snprintf(name, sizeof name, "%s", argv[1]);
      puts(name);
      return 0;
  }
