package shop.util;

import java.util.Properties;
import java.util.ResourceBundle;
import javax.crypto.Cipher;
import org.springframework.beans.factory.annotation.Value;

public class Ciphers {
    @Value("${shop.cipher.old:AES/GCM/NoPadding}") private String old;
    @Value("${shop.cipher.new}") private String current;

    void configured() throws Exception {
        Properties settings = new Properties();
        settings.load(getClass().getResourceAsStream("/ciphers.properties"));
        Cipher.getInstance(settings.getProperty("legacy", "AES/GCM/NoPadding")); // finds: weak-cipher
        Cipher.getInstance(settings.getProperty("modern", "DES")); // safe: weak-cipher
        Cipher.getInstance(settings.getProperty("absent", "DES")); // finds: weak-cipher
        Cipher.getInstance(ResourceBundle.getBundle("ciphers").getString("legacy")); // finds: weak-cipher
        Cipher.getInstance(old); // finds: weak-cipher
        Cipher.getInstance(current); // safe: weak-cipher
    }
}
