import java.security.SecureRandom;
import java.util.Random;

public class PredictableValue {
    private static final Random PLAIN = new Random();
    private static final Random STRONG = new SecureRandom();

    public String resetToken() {
        return Long.toHexString(PLAIN.nextLong()); // finds: predictable-value
    }

    public String sessionToken() {
        return Long.toHexString(STRONG.nextLong()); // safe: predictable-value
    }

    public void pause() throws InterruptedException {
        Thread.sleep(PLAIN.nextInt(100)); // safe: predictable-value
    }
}
