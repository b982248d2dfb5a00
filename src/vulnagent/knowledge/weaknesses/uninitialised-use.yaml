rule: uninitialised-use
title: Use of an uninitialised value
cwe: 457
severity: medium
agent: semantic

what: A variable or a block of memory is read before anything is stored in it.
why: It holds whatever was there before, which may be a secret, or a value that an attacker left.
advice: Give it a value where it is declared, or on every path to the use.

language: c
bad: |
  int total_of(const int scores[4])
  {
      int total;
      for (int i = 0; i < 4; i++)
          total += scores[i];
      return total;
  }

better: |
  int total_of(const int scores[4])
  {
      int total = 0;
      for (int i = 0; i < 4; i++)
          total += scores[i];
      return total;
  }
