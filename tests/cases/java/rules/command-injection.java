import java.util.*;
import org.springframework.web.bind.annotation.*;

@RestController
public class CommandInjection {
    @GetMapping("/ping")
    void ping(@RequestParam String host) throws Exception {
        Runtime.getRuntime().exec("ping -c1 " + host); // finds: command-injection
        Runtime.getRuntime().exec(new String[] {"sh", "-c", "ping -c1 " + host}); // finds: command-injection
        Runtime.getRuntime().exec(new String[] {"sh", "-c", "ping -c1 -- \"$0\"", host}); // safe: command-injection
        Runtime.getRuntime().exec("uptime", new String[] {host}); // finds: command-injection
        Runtime.getRuntime().exec("uptime", new String[] {"HOST=" + host}); // safe: command-injection
        new ProcessBuilder("/bin/bash", "-c", "ping " + host).start(); // finds: command-injection
        new ProcessBuilder("cmd.exe", "/c", "ping", host).start(); // finds: command-injection
        new ProcessBuilder("ping", "--", host).start(); // safe: command-injection
        new ProcessBuilder().command(host.split(" ")).start(); // finds: command-injection
    }
}
