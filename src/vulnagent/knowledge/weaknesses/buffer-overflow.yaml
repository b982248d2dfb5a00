rule: buffer-overflow
title: Buffer overflow
cwe: 787
severity: high
agent: semantic

what: A write goes past the end of a buffer in static or other storage.
why: It changes whatever lies next in memory, such as a flag, a length or a function pointer.
advice: Keep every index below the number of elements, and every length within the buffer's size.

language: c
bad: |
  static int hits[24];

  void reset_hits(void)
  {
      for (int hour = 0; hour <= 24; hour++)
          hits[hour] = 0;
  }

better: |
  static int hits[24];

  void reset_hits(void)
  {
      for (int hour = 0; hour < 24; hour++)
          hits[hour] = 0;
  }
