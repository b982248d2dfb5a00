import java.sql.DriverManager;
import javax.crypto.spec.SecretKeySpec;

public class HardcodedCredential {
    private static final String API_TOKEN = "4f9a1c77be2d4e10a3"; // finds: hardcoded-credential
    private static final String KEY_SMTP_PASSWORD = "SmtpPassword"; // safe: hardcoded-credential

    public void connect(String url) throws Exception {
        DriverManager.getConnection(url, "shop", "tr0ub4dor"); // finds: hardcoded-credential
        DriverManager.getConnection(url, "shop", System.getenv("DB_PASSWORD")); // safe: hardcoded-credential
        new SecretKeySpec("0123456789abcdef".getBytes(), "AES"); // finds: hardcoded-credential
    }
}
