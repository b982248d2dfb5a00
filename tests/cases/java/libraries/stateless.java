import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.http.SessionCreationPolicy;

class Stateless {
    void withTokens(HttpSecurity http) throws Exception {
        http.csrf(csrf -> csrf.disable()) // safe: csrf-off
            .sessionManagement(sessions -> sessions.sessionCreationPolicy(SessionCreationPolicy.STATELESS));
    }
}
