library: random, secrets, uuid and clocks

rows:
  # SystemRandom and the secrets module draw on the operating system, and are not listed as predictable.
  - call:
      - random{,.Random}.{random,randint,randrange,getrandbits,randbytes,choice,choices,sample,uniform,triangular}
      - random{,.Random}.{gauss,normalvariate,lognormvariate,betavariate,expovariate,gammavariate}
      - random{,.Random}.{paretovariate,vonmisesvariate,weibullvariate,binomialvariate}
      - numpy.random.{rand,randint,random,bytes,choice}
    misuse: predictable-value
    note: this generator's output can be predicted from earlier output
  - call: random{,.Random,.SystemRandom}.{random,randint,randrange,getrandbits,randbytes,uniform}
    flow: none
  - call: ["random{,.Random,.SystemRandom}.choice", secrets.choice, secrets.SystemRandom.choice]
    effect: element
  - call: random{,.Random,.SystemRandom}.shuffle
    effect: shuffle
    flow_from: 0
  - call: [os.urandom, "secrets.{token_bytes,token_hex,token_urlsafe,randbelow,randbits}", "uuid.uuid{3,4,5}"]
    flow: none
  - call: uuid.uuid1
    misuse: predictable-value
    note: this UUID is made of the time and the machine's address
  # These are reported only where a token is made from them.
  - call: ["time.{time,time_ns}", "datetime.datetime.{now,utcnow}"]
    misuse: predictable-value
    note: the time can be guessed
  - call: uuid.UUID
    flow: whole
    sanitises: all
    guard: {of: 0|hex, passes: returns}
