import java.security.cert.X509Certificate;
import javax.net.ssl.*;

public class TlsCheckOff {
    public void hosts(HttpsURLConnection connection) {
        connection.setHostnameVerifier((host, session) -> true); // finds: tls-check-off
        connection.setHostnameVerifier((host, session) -> host.equals("shop.example.com")); // safe: tls-check-off
    }

    public void certificates(TrustManagerFactory trusted) throws Exception {
        TrustManager[] everyone = {
            new X509TrustManager() {
                public void checkClientTrusted(X509Certificate[] chain, String kind) {}

                public void checkServerTrusted(X509Certificate[] chain, String kind) {}
            }
        };
        SSLContext.getInstance("TLS").init(null, everyone, null); // finds: tls-check-off
        SSLContext.getInstance("TLS").init(null, trusted.getTrustManagers(), null); // safe: tls-check-off
    }
}
