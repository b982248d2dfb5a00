library: React, its routers and Angular's
language: javascript

aliases:
  "{react-router,@remix-run/react}": react-router-dom
  react.PureComponent: react.Component

styles:
  react:
    bases: react.Component
    methods: render

rows:
  - call: ["{next/navigation,react-router-dom}.{useParams,useLocation}", next/navigation.useSearchParams]
    source: remote
    marks: browser
  - {call: react-router-dom.useSearchParams, source: remote, marks: browser}
  - {read: "next/navigation.useRouter.{query,asPath}", source: remote, marks: browser}
  - {call: "next/navigation.useRouter.{push,replace}", sink: {open-redirect: "0[top]"}}

  # Each attribute of a JSX element is a call with its value and the tag.
  - {call: builtins.<jsx>.dangerouslySetInnerHTML, sink: {dom-xss: ["0[__html]", "0[top]"]}}
  - {call: "builtins.<jsx>.{srcDoc,innerHTML}", sink: {dom-xss: 0}}
  - call: builtins.<jsx>.src
    when: {1: script}
    sink: {dom-xss: 0}
    without: prefixed
  - {call: react.createElement, sink: {dom-xss: "1[dangerouslySetInnerHTML]"}}
  - {call: "react.{useCallback,memo,forwardRef,use,useDeferredValue}", effect: first}
  - {call: "react.{useMemo,useEffect,useLayoutEffect}", callback: {function: 0}}
  - {call: "react-dom/server.{renderToString,renderToStaticMarkup}", flow: none}
  - {call: [html-react-parser, react-html-parser], sink: {dom-xss: 0}}
  - call: "*.bypassSecurityTrust{Html,Script,Url,ResourceUrl}"
    sink: {dom-xss: 0}
  - read: "@angular/router.ActivatedRoute.{params,queryParams,paramMap,queryParamMap,fragment,snapshot}"
    source: remote
    marks: browser
