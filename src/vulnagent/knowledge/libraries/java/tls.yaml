library: TLS clients
language: java

rows:
  - call:
      - org.apache.{http.conn.ssl,hc.client5.http.ssl}.{NoopHostnameVerifier,AllowAllHostnameVerifier}
      - org.apache.{http.conn.ssl,hc.client5.http.ssl}.{TrustAllStrategy,TrustSelfSignedStrategy}
    misuse: tls-check-off
    note: any server's certificate is accepted
  - call:
      - "*.{setSSLHostnameVerifier,setHostnameVerifier,hostnameVerifier,loadTrustMaterial,trustManager}"
      - java.net.URLConnection.{setHostnameVerifier,setDefaultHostnameVerifier}
      - org.apache.http.conn.ssl.SSLConnectionSocketFactory
    when:
      "*":
        is:
          - "*.{NoopHostnameVerifier,TrustAllStrategy,TrustSelfSignedStrategy,InsecureTrustManagerFactory}.INSTANCE"
          - "*.ALLOW_ALL_HOSTNAME_VERIFIER"
    misuse: tls-check-off
    note: any server's certificate is accepted
  - call:
      - "*.{setSSLHostnameVerifier,setHostnameVerifier,hostnameVerifier,loadTrustMaterial}"
      - java.net.URLConnection.{setHostnameVerifier,setDefaultHostnameVerifier}
    when: {"*": {approves: [verify, isTrusted]}}
    misuse: tls-check-off
    note: the check accepts every server
  - {call: javax.net.ssl.SSLContext.getInstance, returns: javax.net.ssl.SSLContext}
  - call: javax.net.ssl.SSLContext.init
    when: {"1[0]": {approves: checkServerTrusted}}
    misuse: tls-check-off
    note: the trust manager accepts every certificate
