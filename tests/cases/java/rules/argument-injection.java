import java.util.*;
import org.springframework.web.bind.annotation.*;

@RestController
public class ArgumentInjection {
    @GetMapping("/refs")
    void refs(@RequestParam String remote) throws Exception {
        new ProcessBuilder("git", "ls-remote", remote).start(); // finds: argument-injection
        new ProcessBuilder("git", "ls-remote", "--", remote).start(); // safe: argument-injection
        List<String> words = new ArrayList<>(List.of("git", "fetch"));
        words.add(remote);
        new ProcessBuilder(words).start(); // finds: argument-injection
        if (remote.startsWith("-")) return;
        new ProcessBuilder(words).start(); // safe: argument-injection
    }
}
