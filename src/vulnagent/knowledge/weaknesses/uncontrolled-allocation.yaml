rule: uncontrolled-allocation
title: Uncontrolled allocation
cwe: 789
severity: medium
sources: [remote]
reaches: the size of an allocation
any_value: true

what: Input picks the size of an allocation, with no upper bound.
why: A message of a few bytes can make the program ask for gigabytes.
advice: Reject sizes above a fixed limit before you allocate.

language: c
bad: |
  #include <stdio.h>
  #include <stdlib.h>

  char *new_message(void)
  {
      size_t size;
      if (scanf("%zu", &size) != 1)
          return NULL;
      return malloc(size);
  }

better: |
  #include <stdio.h>
  #include <stdlib.h>

  char *new_message(void)
  {
      size_t size;
      if (scanf("%zu", &size) != 1 || size > 65536)
          return NULL;
      return malloc(size);
  }
