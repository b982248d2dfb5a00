import groovy.lang.GroovyShell;
import javax.script.*;
import org.springframework.web.bind.annotation.*;

@RestController
public class CodeInjection {
    @PostMapping("/sum")
    void sum(@RequestBody String formula) throws Exception {
        ScriptEngine engine = new ScriptEngineManager().getEngineByName("js");
        engine.eval("1 + " + formula); // finds: code-injection
        engine.eval("1 + " + Integer.parseInt("2")); // safe: code-injection
        new GroovyShell().evaluate(formula); // finds: code-injection
        Class.forName(formula); // finds: code-injection
        Class.forName("shop.reports." + formula); // safe: code-injection
    }
}
