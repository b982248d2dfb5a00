rule: unrestricted-upload
title: Upload of any type of file
cwe: 434
severity: medium

what: >-
  An uploaded file is kept where it is served or run, whatever its type. Only a language model reports this.
why: A page or a script that an attacker uploads runs as a part of your site.
advice: Allow only the types that you need, and choose the stored file's name yourself.

bad: |
  def save_avatar(upload):
      upload.save(STATIC / secure_filename(upload.filename))

better: |
  def save_avatar(upload):
      suffix = Path(upload.filename).suffix.lower()
      if suffix not in {".png", ".jpg"}:
          abort(415)
      upload.save(STATIC / f"{uuid4()}{suffix}")
