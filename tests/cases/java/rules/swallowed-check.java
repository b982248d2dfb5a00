import com.auth0.jwt.JWTVerifier;
import com.auth0.jwt.exceptions.JWTVerificationException;

public class SwallowedCheck {
    private JWTVerifier verifier;

    public String careless(String token) {
        try {
            verifier.verify(token); // finds: swallowed-check
        } catch (JWTVerificationException problem) {
        }
        return "welcome";
    }

    public String careful(String token) {
        try {
            verifier.verify(token); // safe: swallowed-check
        } catch (JWTVerificationException problem) {
            throw new SecurityException();
        }
        return "welcome";
    }
}
