import java.util.Map;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;
import org.springframework.security.crypto.password.*;

class Encoders {
    static final String MASTER_SWITCH_KEY = "role.app-master.enabled"; // safe: hardcoded-credential

    PasswordEncoder migrating() {
        PasswordEncoder old = new MessageDigestPasswordEncoder("MD5"); // safe: weak-hash
        return new DelegatingPasswordEncoder("bcrypt", Map.of("bcrypt", new BCryptPasswordEncoder(), "MD5", old));
    }

    void users() {
        User.withUsername("admin").password("{noop}Tr0ub4dor&3"); // finds: hardcoded-credential
        User.withUsername("guest").password("{bcrypt}$2a$10$abcdefghijklmnopqrstuv"); // safe: hardcoded-credential
    }
}
