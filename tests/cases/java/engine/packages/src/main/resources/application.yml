shop:
  shelves: [a, b]
  cipher:
    old: RC4
    new: AES/GCM/NoPadding
