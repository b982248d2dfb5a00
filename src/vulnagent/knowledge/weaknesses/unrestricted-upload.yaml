rule: unrestricted-upload
title: Upload of any type of file
cwe: 434
severity: medium
sources: [remote]
reaches: the name that an uploaded file is stored under

what: >-
  An uploaded file is kept where it is served or run, whatever its type.
why: A page or a script that an attacker uploads runs as a part of your site.
advice: Allow only the types that you need, and choose the stored file's name yourself.

language: php
bad: |
  <?php
  $upload = $_FILES['picture'];
  move_uploaded_file($upload['tmp_name'], 'pictures/' . $upload['name']);

better: |
  <?php
  $upload = $_FILES['picture'];
  move_uploaded_file($upload['tmp_name'], 'pictures/' . bin2hex(random_bytes(16)) . '.png');
