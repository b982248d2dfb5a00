rule: integer-underflow
title: Integer underflow
cwe: 191
severity: medium
agent: semantic

what: Arithmetic can give a result below the least value of its type.
why: An unsigned length that goes below zero becomes huge, and passes for a valid size.
advice: Compare the operands before you subtract.

language: c
bad: |
  #include <stdio.h>

  int main(void)
  {
      unsigned length;
      if (scanf("%u", &length) != 1)
          return 1;
      printf("%u bytes follow the header\n", length - 8);
      return 0;
  }

better: |
  #include <stdio.h>

  int main(void)
  {
      unsigned length;
      if (scanf("%u", &length) != 1 || length < 8)
          return 1;
      printf("%u bytes follow the header\n", length - 8);
      return 0;
  }
