import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.security.access.annotation.Secured;
import org.springframework.web.bind.annotation.*;

@RestController
public class Users {
    private JdbcTemplate jdbc;

    @Secured("ROLE_ADMIN")
    @PostMapping("/admin/lock")
    void lock() { // safe: missing-auth-check
        jdbc.update("update users set locked = true");
    }

    @PostMapping("/admin/unlock")
    @Secured("ROLE_ADMIN")
    void unlock() { // safe: missing-auth-check
        jdbc.update("update users set locked = false");
    }

    @PostMapping("/admin/purge") // finds: missing-auth-check
    void purge() {
        jdbc.update("delete from users");
    }
}
