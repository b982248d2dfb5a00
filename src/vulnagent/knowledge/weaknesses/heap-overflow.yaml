rule: heap-overflow
title: Heap buffer overflow
cwe: 122
severity: high
agent: semantic

what: A write goes past the end of an allocated block.
why: It overwrites neighbouring objects and the allocator's records, which can be turned into running chosen code.
advice: Allocate for every element and the terminator, and derive the copy's length from the same size.

language: c
bad: |
  #include <stdlib.h>
  #include <string.h>

  char *duplicate(const char *text)
  {
      char *copy = malloc(strlen(text));
      if (copy == NULL)
          return NULL;
      strcpy(copy, text);
      return copy;
  }

better: |
  #include <stdlib.h>
  #include <string.h>

  char *duplicate(const char *text)
  {
      char *copy = malloc(strlen(text) + 1);
      if (copy == NULL)
          return NULL;
      strcpy(copy, text);
      return copy;
  }
