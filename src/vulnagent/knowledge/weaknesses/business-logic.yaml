rule: business-logic
title: Business rule that can be broken
cwe: 840
severity: medium
agent: logic

what: >-
  Well-formed requests can make the program break a rule of its own business, such as paying a negative amount or
  using a voucher twice. Only a language model reports this.
why: No filter or firewall notices, and the loss is usually money.
advice: State the rule in the code, on the server, before the change is made.

bad: |
  def transfer(sender, receiver, amount):
      if sender.balance < amount:
          raise ValueError("too little money")
      sender.balance -= amount
      receiver.balance += amount

better: |
  def transfer(sender, receiver, amount):
      if not 0 < amount <= sender.balance:
          raise ValueError("not an amount that can be sent")
      sender.balance -= amount
      receiver.balance += amount
