rule: division-by-zero
title: Division by zero
cwe: 369
severity: medium
agent: semantic

what: The divisor of a division or a remainder can be zero.
why: The processor traps, so one crafted value stops the program.
advice: Test the divisor first.

language: c
bad: |
  #include <stdio.h>

  int main(void)
  {
      int guests;
      if (scanf("%d", &guests) != 1 || guests < 0)
          return 1;
      printf("%d each\n", 1200 / guests);
      return 0;
  }

better: |
  #include <stdio.h>

  int main(void)
  {
      int guests;
      if (scanf("%d", &guests) != 1 || guests <= 0)
          return 1;
      printf("%d each\n", 1200 / guests);
      return 0;
  }
