import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.web.bind.annotation.*;

@RestController
public class PlaintextPassword {
    private JdbcTemplate jdbc;
    private PasswordEncoder encoder;

    @PostMapping("/register")
    void register(@RequestParam String password) {
        jdbc.update("insert into users (password) values (?)", password); // finds: plaintext-password
        jdbc.update("insert into users (password) values (?)", encoder.encode(password)); // safe: plaintext-password
    }
}
