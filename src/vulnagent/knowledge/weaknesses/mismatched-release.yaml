rule: mismatched-release
title: Mismatched release
cwe: 762
severity: medium
agent: logic

what: A resource is released by a function that does not match the one that acquired it.
why: Destructors and flushes are skipped, and the allocator is handed a block that it does not know.
advice: Pair `malloc` with `free`, `new` with `delete`, `new[]` with `delete[]` and `fopen` with `fclose`.

language: c
bad: |
  #include <stdio.h>
  #include <stdlib.h>

  void note_start(void)
  {
      FILE *journal = fopen("journal.txt", "a");
      if (journal == NULL)
          return;
      fputs("started\n", journal);
      free(journal);
  }

better: |
  #include <stdio.h>

  void note_start(void)
  {
      FILE *journal = fopen("journal.txt", "a");
      if (journal == NULL)
          return;
      fputs("started\n", journal);
      fclose(journal);
  }
