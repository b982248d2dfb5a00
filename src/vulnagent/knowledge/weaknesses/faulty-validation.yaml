rule: faulty-validation
title: Validation that lets bad input through
cwe: 20
severity: medium
agent: semantic

what: >-
  A check of input is inverted, incomplete or always passed, so the code after it gets values that it was written to
  be spared. Only a language model reports this.
why: Everything downstream trusts the check, and nobody looks at that input again.
advice: Say what is allowed and refuse the rest, and test the check with a value that it must refuse.

bad: |
  def is_valid_quantity(quantity):
      return quantity > 0 or quantity <= 100

better: |
  def is_valid_quantity(quantity):
      return 0 < quantity <= 100
