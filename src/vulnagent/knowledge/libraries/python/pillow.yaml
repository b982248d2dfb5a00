library: Pillow

rows:
  - call: PIL.ImageMath.{eval,unsafe_eval}
    sink: {code-injection: 0|expression}
