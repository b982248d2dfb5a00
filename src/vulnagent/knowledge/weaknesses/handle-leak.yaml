rule: handle-leak
title: Handle leak
cwe: 775
severity: low
agent: logic

what: On some path, a file, socket or directory is left open and its handle is lost.
why: A process has few descriptors, and once they are spent it can open or accept nothing.
advice: Close the handle on every way out.

language: c
bad: |
  #include <stdio.h>

  int note_start(void)
  {
      FILE *journal = fopen("journal.txt", "a");
      if (journal == NULL)
          return -1;
      if (fputs("started\n", journal) == EOF) {
          return -1;
      }
      return fclose(journal);
  }

better: |
  #include <stdio.h>

  int note_start(void)
  {
      FILE *journal = fopen("journal.txt", "a");
      if (journal == NULL)
          return -1;
      if (fputs("started\n", journal) == EOF) {
          fclose(journal);
          return -1;
      }
      return fclose(journal);
  }
