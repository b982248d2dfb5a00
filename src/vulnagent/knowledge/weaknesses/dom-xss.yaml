rule: dom-xss
title: Cross-site scripting in the DOM
cwe: 79
severity: medium
sources: [remote]
reaches: the page's markup
metacharacters: "<>\"'(`"
safe_without: [["<", "\""], ["<", ">"]]
language: javascript

what: A script in the browser puts input, such as a part of the page's address, into the page as HTML.
why: >-
  Markup in the value runs as script with the reader's session. The server cannot filter it, since it may never
  see the value.
advice: Set `textContent`, or clean the markup with a sanitiser such as DOMPurify.

bad: |
  const name = new URLSearchParams(location.search).get("name");
  document.getElementById("greeting").innerHTML = `Hello ${name}`;

better: |
  const name = new URLSearchParams(location.search).get("name");
  document.getElementById("greeting").textContent = `Hello ${name}`;
