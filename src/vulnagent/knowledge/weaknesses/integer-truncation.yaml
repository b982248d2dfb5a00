rule: integer-truncation
title: Integer truncation
cwe: 197
severity: medium
agent: semantic

what: A number is converted to a type that is too narrow for it.
why: The high bits are lost, so the value that is used is not the value that was checked.
advice: Check the range before the conversion, or keep the wider type.

language: c
bad: |
  #include <stdio.h>

  int main(void)
  {
      unsigned number;
      if (scanf("%u", &number) != 1 || number < 1024)
          return 1;
      unsigned short port = number;
      printf("port %hu\n", port);
      return 0;
  }

better: |
  #include <stdio.h>

  int main(void)
  {
      unsigned number;
      if (scanf("%u", &number) != 1 || number < 1024 || number > 65535)
          return 1;
      unsigned short port = number;
      printf("port %hu\n", port);
      return 0;
  }
