rule: use-after-close
title: Use after close
cwe: 672
severity: medium
agent: logic

what: A file, socket or connection is used after it was closed.
why: The call fails, so the work that it stands for, such as an audit record, is lost.
advice: Move the use before the close, or inside the `with` block.
advice_in:
  c: &c Close the handle after its last use, and set it to null or -1.
  cpp: *c

bad: |
  def record(event):
      with open("audit.log", "a") as log:
          log.write(event)
      log.write("\n")

better: |
  def record(event):
      with open("audit.log", "a") as log:
          log.write(event)
          log.write("\n")
