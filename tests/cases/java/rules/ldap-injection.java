import javax.naming.directory.*;
import org.springframework.ldap.support.LdapEncoder;
import org.springframework.web.bind.annotation.*;

@RestController
public class LdapInjection {
    private DirContext directory;

    @GetMapping("/staff")
    void staff(@RequestParam String uid) throws Exception {
        directory.search("ou=staff", "(uid=" + uid + ")", new SearchControls()); // finds: ldap-injection
        directory.search("ou=staff", "(uid={0})", new Object[] {uid}, new SearchControls()); // safe: ldap-injection
        directory.search("ou=staff", "(uid=" + LdapEncoder.filterEncode(uid) + ")", null); // safe: ldap-injection
    }
}
