import io.jsonwebtoken.Jwts;
import org.springframework.web.bind.annotation.*;

@RestController
public class JwtCheckOff {
    private byte[] signing;

    @GetMapping("/me")
    void me(@RequestHeader String token) {
        Jwts.parser().setSigningKey(signing).parse(token); // finds: jwt-check-off
        Jwts.parser().setSigningKey(signing).parseClaimsJws(token); // safe: jwt-check-off
    }
}
