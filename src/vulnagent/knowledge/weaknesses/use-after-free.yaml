rule: use-after-free
title: Use after free
cwe: 416
severity: high
agent: logic

what: Memory is read or written after it was released.
why: The block may belong to another object by then, so whoever fills that object controls what is read or called.
advice: Take what you need before the release, and clear the pointers that outlive it.

language: c
bad: |
  #include <stdlib.h>

  struct job {
      int status;
  };

  int finish(struct job *job)
  {
      free(job);
      return job->status;
  }

better: |
  #include <stdlib.h>

  struct job {
      int status;
  };

  int finish(struct job *job)
  {
      int status = job->status;
      free(job);
      return status;
  }
