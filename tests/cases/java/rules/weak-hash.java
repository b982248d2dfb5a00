import java.security.MessageDigest;
import org.apache.commons.codec.digest.DigestUtils;
import org.mindrot.jbcrypt.BCrypt;

public class WeakHash {
    public byte[] sign(byte[] message) throws Exception {
        return MessageDigest.getInstance("SHA-1").digest(message); // finds: weak-hash
    }

    public byte[] signWell(byte[] message) throws Exception {
        return MessageDigest.getInstance("SHA-256").digest(message); // safe: weak-hash
    }

    public String etag(byte[] page) {
        return DigestUtils.md5Hex(page); // safe: weak-hash
    }

    public String stored(String password) {
        return DigestUtils.sha256Hex(password); // finds: fast-password-hash
    }

    public String storedWell(String password) {
        return BCrypt.hashpw(password, BCrypt.gensalt()); // safe: fast-password-hash
    }
}
