library: The DOM and jQuery
language: javascript

aliases:
  builtins.addEventListener: builtins.<window>.addEventListener
  builtins.{self,top,parent}: builtins
  builtins.document.location: builtins.location
  "{builtins.$,builtins.jQuery,builtins.django.jQuery,zepto}": jquery

# An address as it stands names a page, or starts with `#` or `?`.
extends:
  builtins.<address>: builtins.str

rows:
  - read:
      - builtins.location.{href,hash,search}
      - builtins.document.{URL,documentURI,baseURI,referrer}
      - builtins.window.name
    source: remote
    marks: browser
  - call: builtins.location.toString
    source: remote
    marks: browser
  - read: ["builtins.location.{href,hash,search}", "builtins.document.{URL,documentURI,baseURI,referrer}"]
    returns: builtins.<address>
  - read: ["builtins.location.{href,search}", "builtins.document.{URL,documentURI,baseURI}"]
    sanitises: open-redirect
    note: it is the page's own address, and no parameter was decoded from it
  # The whole event is the input, so that a check of its origin counts for its data.
  - call: builtins.<window>.addEventListener
    when: {0: message}
    source: remote
    marks: browser
    returns: builtins.MessageEvent
  - {read: "builtins.MessageEvent.{origin,source}", flow: whole}
  - {read: builtins.MessageEvent.data, flow: part}
  - {read: builtins.MessageEvent.lastEventId, source: remote}
  - read: [builtins.document.cookie, "*.{textContent,innerText}"]
    source: local
    flow: part
  - call: builtins.{localStorage,sessionStorage}.getItem
    source: local

  - call: "*.{innerHTML,outerHTML,srcdoc}="
    sink: {dom-xss: 0}
  - {call: "*.insertAdjacentHTML", sink: {dom-xss: 1}}
  - {call: "*.{createContextualFragment,setHTMLUnsafe}", sink: {dom-xss: 0}}
  - {call: "builtins.document.{write,writeln}", sink: {dom-xss: "*"}}
  - call: "*.setAttribute"
    when: {0: {matches: "(?i)^(on[a-z]+|srcdoc)$"}}
    sink: {dom-xss: 1}
  - call: ["builtins.location.{href=,assign,replace}", "builtins.{,document.}location=", builtins.open]
    unless: {0: {is: builtins.<address>}}
    sink: {open-redirect: 0}
  - call: "{*,builtins.document}.{querySelector,querySelectorAll,getElementById,getElementsByName,getElementsByClassName,getElementsByTagName,createElement,createTextNode,closest}"
    flow: none
  - {call: builtins.document.createElement, when: {0: {matches: "(?i)^(script|iframe)$"}}, returns: builtins.<loader>}
  - {call: builtins.<loader>.src=, sink: {dom-xss: 0}, without: prefixed, note: the page runs what is at that address}
  - call: ["*.{href,formAction}=", builtins.<jsx>.href]
    unless: {0: {is: builtins.<address>}}
    sink: {open-redirect: 0}
    needs: browser
    note: a link can lead anywhere, or start with `javascript:`
  - {call: builtins.document.evaluate, sink: {xpath-injection: 0}}

  # Text that starts with `#` or with fixed text other than a tag is a selector.
  - call: jquery
    when: {0: {matches: "^\\s*<"}}
    sink: {dom-xss: "0[top]"}
  - call: jquery
    unless: {0: {is: str}}
    sink: {dom-xss: "0[top]"}
  - call:
      - jquery
      - jquery.<elements>.{find,filter,children,parent,parents,closest,siblings,next,prev,first,last,eq,not,clone}
      - jquery.<elements>.{addClass,removeClass,toggleClass,css,show,hide,empty,on,off,click,submit,ready,each}
      - jquery.<elements>.{appendTo,prependTo,insertAfter,insertBefore,fadeIn,fadeOut}
    returns: jquery.<elements>
    flow: none
  - call: jquery.<elements>.{html,append,prepend,before,after,replaceWith,wrap,wrapAll,wrapInner}
    sink: {dom-xss: "0[top]"}
    returns: self
  - call: jquery.<elements>.{text,val,attr,prop,data}
    returns: self
    flow: none
  - {call: jquery.parseHTML, flow: whole}
  - {call: jquery.globalEval, sink: {code-injection: 0}}
  - {call: jquery.getScript, sink: {code-injection: 0}, without: prefixed}
  # A plugin is handed its elements, so their type is unknown.
  - {call: "*.html", sink: {dom-xss: "0[top]"}}
  - {call: "*.{append,prepend,before,after,replaceWith}", when: {0: {matches: "<\\w"}}, sink: {dom-xss: "0[top]"}}
  - {call: jquery.trim, flow: whole}
  - {call: jquery.extend, effect: assign}
