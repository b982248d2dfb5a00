import java.util.regex.Pattern;
import org.springframework.web.bind.annotation.*;

@RestController
public class RegexInjection {
    @GetMapping("/search")
    void search(@RequestParam String word) {
        Pattern.compile(word); // finds: regex-injection
        Pattern.compile(Pattern.quote(word)); // safe: regex-injection
        Pattern.compile("(\\w+\\s?)+$").matcher(word).matches(); // finds: catastrophic-regex
        Pattern.compile("[\\w\\s]+$").matcher(word).matches(); // safe: catastrophic-regex
    }
}
