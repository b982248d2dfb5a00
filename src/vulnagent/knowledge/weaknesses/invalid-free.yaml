rule: invalid-free
title: Invalid free
cwe: 590
severity: high
agent: logic

what: A pointer to the stack, to static storage or into the middle of a block is released.
why: The allocator takes the bytes in front of it for its own records, which corrupts the heap.
advice: Release only the very pointer that the allocator returned.

language: c
bad: |
  #include <stdio.h>
  #include <stdlib.h>
  #include <string.h>

  void print_value(void)
  {
      char *setting = strdup("mode=fast");
      if (setting == NULL)
          return;
      setting += 5;
      puts(setting);
      free(setting);
  }

better: |
  #include <stdio.h>
  #include <stdlib.h>
  #include <string.h>

  void print_value(void)
  {
      char *setting = strdup("mode=fast");
      if (setting == NULL)
          return;
      puts(setting + 5);
      free(setting);
  }
