import org.springframework.security.config.annotation.web.builders.HttpSecurity;
import org.springframework.security.config.annotation.web.configuration.EnableWebSecurity;
import org.springframework.security.config.annotation.web.configurers.AbstractHttpConfigurer;

@EnableWebSecurity(debug = true) // finds: debug-mode
class Careless {
    void chained(HttpSecurity http) throws Exception {
        http.formLogin().and().csrf().disable(); // finds: csrf-off
    }

    void referred(HttpSecurity http) throws Exception {
        http.csrf(AbstractHttpConfigurer::disable); // finds: csrf-off
    }
}

@EnableWebSecurity // safe: debug-mode
class Careful {
    void kept(HttpSecurity http) throws Exception {
        http.csrf(csrf -> csrf.ignoringRequestMatchers("/hooks/**")).cors(cors -> cors.disable()); // safe: csrf-off
    }
}
