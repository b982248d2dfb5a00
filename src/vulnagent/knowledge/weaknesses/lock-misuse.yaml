rule: lock-misuse
title: Lock misuse
cwe: 667
severity: medium
agent: logic

what: A lock is taken twice, released when it is not held, or still held on one way out of a function.
why: The next thread to ask for it waits for ever, or two threads enter the section that it guards.
advice: Release the lock exactly once on every path, or hold it with `std::lock_guard`.

language: c
bad: |
  #include <pthread.h>

  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static int stock = 10;

  int take_one(void)
  {
      pthread_mutex_lock(&lock);
      if (stock == 0) {
          return -1;
      }
      stock--;
      pthread_mutex_unlock(&lock);
      return 0;
  }

better: |
  #include <pthread.h>

  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static int stock = 10;

  int take_one(void)
  {
      pthread_mutex_lock(&lock);
      if (stock == 0) {
          pthread_mutex_unlock(&lock);
          return -1;
      }
      stock--;
      pthread_mutex_unlock(&lock);
      return 0;
  }
