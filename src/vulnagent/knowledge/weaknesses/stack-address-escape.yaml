rule: stack-address-escape
title: Escaping stack address
cwe: 562
severity: high
agent: logic

what: The address of a local variable is returned, or stored where it outlives the function.
why: Later calls reuse that memory, so the pointer reads their data and writes over their return addresses.
advice: Let the caller supply the buffer, or allocate it.

language: c
bad: |
  #include <stdio.h>

  const char *room_name(int number)
  {
      char name[24];
      snprintf(name, sizeof name, "room %d", number);
      return name;
  }

better: |
  #include <stdio.h>

  const char *room_name(int number, char *name, size_t size)
  {
      snprintf(name, size, "room %d", number);
      return name;
  }
