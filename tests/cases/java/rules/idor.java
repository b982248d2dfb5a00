import java.security.Principal;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.security.access.prepost.PreAuthorize;
import org.springframework.web.bind.annotation.*;

@RestController
public class Idor {
    @lombok.Data
    static class Invoice {
        private String owner;
    }

    interface Invoices extends JpaRepository<Invoice, Long> {
        Invoice findByIdAndOwner(long id, String owner);
    }

    private Invoices invoices;

    @PreAuthorize("isAuthenticated()")
    @GetMapping("/invoices/{id}")
    Invoice any(@PathVariable long id) {
        return invoices.findById(id).orElseThrow(); // finds: idor
    }

    @PreAuthorize("isAuthenticated()")
    @GetMapping("/checked/{id}")
    Invoice checked(@PathVariable long id, Principal caller) {
        Invoice invoice = invoices.findById(id).orElseThrow(); // safe: idor
        if (!invoice.getOwner().equals(caller.getName())) throw new SecurityException();
        return invoice;
    }

    @PreAuthorize("isAuthenticated()")
    @GetMapping("/own/{id}")
    Invoice own(@PathVariable long id, Principal caller) {
        return invoices.findByIdAndOwner(id, caller.getName()); // safe: idor
    }
}
