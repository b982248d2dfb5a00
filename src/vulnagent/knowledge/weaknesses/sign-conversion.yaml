rule: sign-conversion
title: Negative number used as a size
cwe: 195
severity: medium
agent: semantic

what: A signed number that can be negative is converted to an unsigned size.
why: It passes a signed test of the upper bound, and then becomes an enormous length.
advice: Reject negative values before the conversion, or use `size_t` throughout.

language: c
bad: |
  #include <stdio.h>
  #include <string.h>

  int main(void)
  {
      char rule[80] = "";
      int width;
      if (scanf("%d", &width) != 1 || width >= 80)
          return 1;
      memset(rule, '-', width);
      puts(rule);
      return 0;
  }

better: |
  #include <stdio.h>
  #include <string.h>

  int main(void)
  {
      char rule[80] = "";
      int width;
      if (scanf("%d", &width) != 1 || width < 0 || width >= 80)
          return 1;
      memset(rule, '-', width);
      puts(rule);
      return 0;
  }
