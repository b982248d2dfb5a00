import freemarker.template.*;
import java.io.*;
import java.util.Map;
import org.springframework.web.bind.annotation.*;

@RestController
public class TemplateInjection {
    private Configuration templates;

    @PostMapping("/preview")
    void preview(@RequestBody String text, Writer out) throws Exception {
        new Template("t", new StringReader(text), templates).process(Map.of(), out); // finds: template-injection
        new Template("t", "${text}", templates).process(Map.of("text", text), out); // safe: template-injection
    }
}
