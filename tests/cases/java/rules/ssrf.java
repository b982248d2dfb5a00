import java.net.*;
import java.util.Set;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.client.RestTemplate;

@RestController
public class Ssrf {
    private static final Set<String> PARTNERS = Set.of("covers.example.com");
    private final RestTemplate client = new RestTemplate();

    @GetMapping("/cover")
    void cover(@RequestParam String address) throws Exception {
        URL url = new URL(address);
        url.openConnection(); // finds: ssrf
        if (PARTNERS.contains(url.getHost())) url.openConnection(); // safe: ssrf
        client.getForObject("https://" + address, String.class); // finds: ssrf
        client.getForObject("https://covers.example.com/" + address, String.class); // safe: ssrf
        java.net.http.HttpRequest.newBuilder().uri(URI.create(address)); // finds: ssrf
    }
}
