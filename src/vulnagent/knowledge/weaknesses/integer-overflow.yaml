rule: integer-overflow
title: Integer overflow
cwe: 190
severity: medium
agent: semantic

what: Arithmetic can give a result above the greatest value of its type.
why: The result wraps or is undefined, so a size, price or limit computed from it is wrong.
advice: Check the operands before the operation, or compute in a wider type.

language: c
bad: |
  #include <limits.h>
  #include <stdio.h>

  int main(void)
  {
      int seconds;
      if (scanf("%d", &seconds) != 1 || seconds < 0)
          return 1;
      printf("%d ms\n", seconds * 1000);
      return 0;
  }

better: |
  #include <limits.h>
  #include <stdio.h>

  int main(void)
  {
      int seconds;
      if (scanf("%d", &seconds) != 1 || seconds < 0 || seconds > INT_MAX / 1000)
          return 1;
      printf("%d ms\n", seconds * 1000);
      return 0;
  }
