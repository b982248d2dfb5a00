rule: file-inclusion
title: File inclusion
cwe: 98
severity: critical
sources: [remote]
reaches: the path of a file that is run

what: Input decides which file is included, and so which code runs.
why: >-
  Any file that the server can read can be shown or run, an upload or a log among them. Where the input starts the
  path, a stream wrapper or an address can supply the code.
advice: Look the input up in a fixed table of files, and include the table's value.

language: php
bad: |
  <?php
  $page = $_GET['page'] ?? 'home';
  include __DIR__ . "/pages/$page.php";

better: |
  <?php
  $files = ['home' => 'home.php', 'help' => 'help.php'];
  include __DIR__ . '/pages/' . ($files[$_GET['page'] ?? ''] ?? 'home.php');
