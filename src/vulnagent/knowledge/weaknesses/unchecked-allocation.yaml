rule: unchecked-allocation
title: Unchecked allocation
cwe: 690
severity: low
agent: semantic

what: The result of an allocation is used with no test for null.
why: When memory runs out, the program crashes, or writes at a small offset from address zero.
advice: Test the result, or allocate through a wrapper that exits on failure.

language: c
bad: |
  #include <stdlib.h>

  int *new_counter(void)
  {
      int *counter = malloc(sizeof *counter);
      *counter = 1;
      return counter;
  }

better: |
  #include <stdlib.h>

  int *new_counter(void)
  {
      int *counter = malloc(sizeof *counter);
      if (counter == NULL)
          return NULL;
      *counter = 1;
      return counter;
  }
