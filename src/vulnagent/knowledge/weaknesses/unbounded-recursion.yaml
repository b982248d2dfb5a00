rule: unbounded-recursion
title: Unbounded recursion
cwe: 674
severity: medium
agent: semantic

what: A function calls itself with no limit on the depth, or with one that input sets.
why: Each call takes more of the stack, until the program crashes.
advice: Count the depth and stop at a fixed limit, or use a loop.

language: c
bad: |
  #include <stdio.h>

  void skip_group(void)
  {
      int c;
      while ((c = getchar()) != EOF && c != ')') {
          if (c == '(')
              skip_group();
      }
  }

better: |
  #include <stdio.h>

  void skip_group(int depth)
  {
      int c;
      while ((c = getchar()) != EOF && c != ')') {
          if (c == '(' && depth < 64)
              skip_group(depth + 1);
      }
  }
