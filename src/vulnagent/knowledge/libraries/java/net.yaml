library: java.net, JavaMail and HTTP clients
language: java

aliases:
  java.net.URI.create: java.net.URI
  org.apache.hc.client5.http.classic.methods: org.apache.http.client.methods
  com.squareup.okhttp: okhttp3
  javax.ws.rs.core.UriBuilder: org.springframework.web.util.UriComponentsBuilder
  org.springframework.web.client.RestOperations: org.springframework.web.client.RestTemplate
  org.springframework.web.client.RestClient: org.springframework.web.reactive.function.client.WebClient
  org.springframework.web.reactive.function.client.WebClient.Builder: org.springframework.web.reactive.function.client.WebClient
  "{java.net.HttpURLConnection,javax.net.ssl.HttpsURLConnection}": java.net.URLConnection

extends:
  java.net.URI: java.net.URL
  java.net.<accepted>: java.net.Socket

rows:
  - {call: java.net.URL, flow: whole, flow_from: 0}
  # A later part that is absolute replaces the host.
  - {call: java.net.URL, when: {1: {given: true}}, flow: whole, flow_from: [0, 1], marks: decoded}
  - {call: java.net.URI, flow: whole, returns: java.net.URI}
  - {call: java.net.URI, when: {3: {given: true}}, unless: {0: file}, flow: whole, flow_from: [0, 1]}
  - {call: java.net.URI, when: {6: {given: true}}, unless: {0: file}, flow: whole, flow_from: [0, 2]}
  - {call: java.net.URL.resolve, flow: whole, marks: decoded, returns: java.net.URI}
  - {call: "java.net.URL.{toURI,normalize}", flow: whole, returns: java.net.URI}
  - {call: java.net.URL.toURL, flow: whole, returns: java.net.URL}
  - {call: "java.net.URL.{toString,toExternalForm,toASCIIString}", flow: whole, returns: str}
  - {call: "java.net.URL.{getHost,getAuthority}", flow: whole, marks: host, returns: str}
  - {call: "java.net.URL.{getPath,getFile,getQuery,getRef,getFragment,getProtocol,getScheme}", flow: part, returns: str}
  - {call: java.net.URL.getPort, sanitises: all}
  - call: java.net.URL.{openConnection,openStream,getContent}
    sink: {ssrf: self}
    flow: part
    flow_from: self
    marks: indirect
  - {call: java.net.URL.openConnection, returns: java.net.URLConnection}
  - {call: "java.net.{URL.openStream,URLConnection.getInputStream}", returns: java.io.InputStream}
  - {call: "java.net.URLConnection.{setRequestProperty,addRequestProperty,setRequestMethod,getOutputStream}", flow: none}
  - {call: java.net.URLDecoder.decode, flow: whole, flow_from: 0, marks: decoded, returns: str}
  - call: java.net.URLEncoder.encode
    flow: whole
    flow_from: 0
    returns: str
    sanitises: &percent-encoded
      [xss, header-injection, sql-injection, command-injection, code-injection, template-injection, ldap-injection,
       xpath-injection, expression-injection, path-traversal, open-redirect]
  - call: org.springframework.web.util.UriUtils.{encode,encodePathSegment,encodeQueryParam}
    flow: whole
    flow_from: 0
    returns: str
    sanitises: *percent-encoded
  - {call: java.net.Socket, sink: {ssrf: 0}}
  # A socket that the program opens leads to a server of its own choice.
  - {call: java.net.ServerSocket.accept, returns: java.net.<accepted>}
  - {call: java.net.Socket.getInputStream, flow: none, returns: java.io.InputStream}
  - {call: java.net.<accepted>.getInputStream, source: remote, returns: java.io.InputStream}
  - {call: "javax.mail.{Message,internet.MimeMessage,internet.MimeBodyPart}.{addHeader,setHeader,addHeaderLine}", sink: {header-injection: "*"}}
  - {call: java.net.PasswordAuthentication, sink: {hardcoded-credential: 1}}
  - {call: "java.net.InetAddress.{getByName,getAllByName}", flow: whole, returns: java.net.InetAddress}
  - call: java.net.InetAddress.{isLoopbackAddress,isSiteLocalAddress}
    guard: {of: self, passes: false, clears: ssrf}
  - {call: java.net.InetAddress.getHostAddress, flow: whole, sanitises: [command-injection, sql-injection, xss]}

  - call:
      - java.net.http.HttpRequest.{newBuilder,Builder.uri}
      - okhttp3.Request.Builder.url
      - org.apache.http.client.methods.Http{Get,Post,Put,Patch,Delete,Head,Options}{,.setURI}
      - org.apache.http.client.methods.RequestBuilder.{get,post,put,delete,setUri}
      - org.apache.{http.client,hc.client5.http}.fluent.Request.{Get,Post,Put,Delete,get,post,put,delete}
      - org.apache.commons.httpclient.methods.{Get,Post,Put,Delete,Head}Method
      - org.springframework.web.client.RestTemplate.{getFor,postFor,patchFor}{Object,Entity}
      - org.springframework.web.client.RestTemplate.{exchange,execute,put,delete,headForHeaders,postForLocation}
      - org.springframework.web.reactive.function.client.WebClient.{uri,baseUrl}
      - javax.ws.rs.client.Client.target
      - org.jsoup.Jsoup.connect
      - cn.hutool.http.{HttpUtil,HttpRequest}.{get,post,createGet,createPost,downloadFile}
      - kong.unirest.Unirest.{get,post,put,delete}
    sink: {ssrf: 0}
  - call: [javax.imageio.ImageIO.read, "org.apache.commons.io.{IOUtils.toString,IOUtils.toByteArray,FileUtils.copyURLToFile}"]
    when: {0: {is: java.net.URL}}
    sink: {ssrf: 0}
    marks: indirect
  - {call: javax.imageio.ImageIO.read, when: {0: {is: java.io.File}}, sink: {path-traversal: 0}}
  # A reply is the server's, however much the request had to do with it.
  - call:
      - org.apache.http.{client.HttpClient,impl.client.CloseableHttpClient,impl.client.DefaultHttpClient}.execute
      - org.apache.hc.client5.http.{classic.HttpClient,impl.classic.CloseableHttpClient}.execute
      - java.net.http.HttpClient.{send,sendAsync}
      - okhttp3.OkHttpClient.newCall
    marks: indirect
  - {call: "org.apache.http.message.BasicHttp{,EntityEnclosing}Request", flow: whole, flow_from: 1}
  - {call: java.net.http.HttpRequest.newBuilder, returns: java.net.http.HttpRequest.Builder}
  - {call: "java.net.http.HttpRequest.Builder.{uri,GET,POST,PUT,DELETE,header,timeout,version}", returns: self, flow: none}
  - {call: "okhttp3.Request.Builder.{url,get,post,put,header,addHeader}", returns: self, flow: none}
  - {call: javax.ws.rs.client.ClientBuilder.newClient, returns: javax.ws.rs.client.Client}
  - call: org.springframework.web.reactive.function.client.WebClient.{create,builder,build,baseUrl,get,post,put,delete,method}
    returns: org.springframework.web.reactive.function.client.WebClient
    flow: none
  - {call: org.springframework.web.reactive.function.client.WebClient.create, sink: {ssrf: 0}}
  - call: org.springframework.web.util.UriComponentsBuilder.{fromHttpUrl,fromUriString,fromUri,fromPath}
    returns: org.springframework.web.util.UriComponentsBuilder
    flow: whole
  - {call: "org.apache.http.client.utils.URIBuilder", returns: org.springframework.web.util.UriComponentsBuilder, flow: whole}
  - {call: "org.springframework.web.util.UriComponentsBuilder.{host,setHost}", returns: self, flow: whole}
  - call:
      - org.springframework.web.util.UriComponentsBuilder.{path,pathSegment,queryParam,setPath,addParameter,setParameter}
      - org.springframework.web.util.UriComponentsBuilder.{build,buildAndExpand,encode,toUri,toUriString,toString}
    returns: self
    flow: whole
    flow_from: self
  - {call: org.apache.http.auth.UsernamePasswordCredentials, sink: {hardcoded-credential: 1}}
  - {call: okhttp3.Credentials.basic, sink: {hardcoded-credential: 1}}
  - {call: com.amazonaws.auth.BasicAWSCredentials, sink: {hardcoded-credential: 1}}
  - {call: software.amazon.awssdk.auth.credentials.AwsBasicCredentials.create, sink: {hardcoded-credential: 1}}
