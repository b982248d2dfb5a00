import java.security.*;
import javax.crypto.Cipher;

public class WeakCipher {
    private static final String MODE = "ECB";

    public void ciphers() throws GeneralSecurityException {
        Cipher.getInstance("DESede/CBC/PKCS5Padding"); // finds: weak-cipher
        Cipher.getInstance("AES"); // finds: weak-cipher
        Cipher.getInstance("AES/" + MODE + "/PKCS5Padding"); // finds: weak-cipher
        Cipher.getInstance("AES/GCM/NoPadding"); // safe: weak-cipher
        Cipher.getInstance("RSA/ECB/OAEPWithSHA-256AndMGF1Padding"); // safe: weak-cipher
    }

    public void vectors(byte[] random) {
        new javax.crypto.spec.IvParameterSpec("0123456789abcdef".getBytes()); // finds: weak-cipher
        new javax.crypto.spec.IvParameterSpec(random); // safe: weak-cipher
    }

    public void keys() throws GeneralSecurityException {
        KeyPairGenerator.getInstance("RSA").initialize(1024); // finds: weak-cipher
        KeyPairGenerator.getInstance("EC").initialize(256); // safe: weak-cipher
    }
}
