library: HTTP clients and headless browsers
language: javascript

aliases:
  "{node-fetch,cross-fetch,isomorphic-fetch,isomorphic-unfetch,undici.fetch,ofetch.ofetch,ky}": builtins.fetch
  "{request-promise,request-promise-native,postman-request,@cypress/request}": request
  "{axios.AxiosInstance,axios.Axios,@nestjs/axios.HttpService}": axios
  "{puppeteer-core,playwright.chromium,playwright.firefox}": puppeteer

rows:
  - call:
      - builtins.fetch
      - "{axios,request,got,superagent,needle,undici}.{get,post,put,patch,delete,del,head,options,request,stream}"
      - "{axios,request,got,phin,download,http.get,http.request,http.connect}"
    sink: &address {ssrf: ["0[top]", "0[url]", "0[uri]", "0[host]", "0[hostname]", "0[baseURL]"]}
    without: browser
    flow: part
    flow_from: "0[top]"
    marks: indirect
    returns: http.<reply>
  - call: [needle, superagent]
    sink: {ssrf: "1[top]"}
  - {call: ws, sink: {ssrf: 0}}
  - {call: axios.create, sink: {ssrf: "0[baseURL]"}, returns: axios.<instance>}
  - call: "axios.<instance>{,.get,.post,.put,.patch,.delete,.head,.request}"
    sink: *address
    without: browser
  - {read: axios.axiosRef, returns: axios.<instance>}
  - {call: "request.defaults", effect: same}
  - {call: puppeteer.launch, returns: puppeteer.Browser}
  - {call: "puppeteer.Browser.newContext", returns: puppeteer.Browser}
  - {call: puppeteer.Browser.newPage, returns: puppeteer.Page}
  - {call: puppeteer.Page.goto, sink: {ssrf: 0}}
  - {call: puppeteer.Page.evaluate, sink: {code-injection: "0[top]"}}
  - {call: "http-proxy.{createProxyServer,createProxy,createServer}.{web,ws}", sink: {ssrf: "2[target]"}}

settings:
  - names: [rejectUnauthorized, strictSSL]
    value: false
    misuse: tls-check-off
    note: the server's certificate is not checked
  - names: NODE_TLS_REJECT_UNAUTHORIZED
    value: {equals: ["0", 0]}
    misuse: tls-check-off
    note: no server's certificate is checked
