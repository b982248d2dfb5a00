rule: tls-check-off
title: Certificate check turned off
cwe: 295
severity: medium

what: A connection does not verify the other side's certificate, host name or host key.
why: Anyone on the network path can pose as the server, and read or change the traffic.
advice: Leave verification on, and name your own certificate authority if the server uses one.

bad: |
  import requests


  def rates():
      return requests.get("https://rates.example.com/today", timeout=5, verify=False).json()

better: |
  import requests


  def rates():
      return requests.get("https://rates.example.com/today", timeout=5).json()
