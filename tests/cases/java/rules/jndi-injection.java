import java.util.Hashtable;
import javax.naming.*;
import org.springframework.web.bind.annotation.*;

@RestController
public class JndiInjection {
    @GetMapping("/source")
    void source(@RequestParam String name) throws NamingException {
        Context context = new InitialContext();
        context.lookup(name); // finds: jndi-injection
        context.lookup("ldap://" + name); // finds: jndi-injection
        context.lookup("java:comp/env/jdbc/" + name); // safe: jndi-injection
        if (name.startsWith("java:")) context.lookup(name); // safe: jndi-injection

        Hashtable<String, String> theirs = new Hashtable<>(), ours = new Hashtable<>();
        theirs.put(Context.PROVIDER_URL, name);
        ours.put(Context.SECURITY_PRINCIPAL, name);
        new InitialContext(theirs); // finds: jndi-injection
        new InitialContext(ours); // safe: jndi-injection
    }
}
