rule: null-dereference
title: Null dereference
cwe: 476
severity: medium
agent: semantic

what: A pointer is used on a path where it is null.
why: The program crashes, which in a server or a kernel denies the service to everyone.
advice: Test the pointer, and leave before it is used.

language: c
bad: |
  #include <stdio.h>

  struct account {
      int balance;
  };

  int balance_of(const struct account *account)
  {
      if (account == NULL) {
          puts("no such account");
      }
      return account->balance;
  }

better: |
  #include <stdio.h>

  struct account {
      int balance;
  };

  int balance_of(const struct account *account)
  {
      if (account == NULL) {
          puts("no such account");
          return 0;
      }
      return account->balance;
  }
