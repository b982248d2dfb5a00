import java.util.stream.Stream;
import lombok.Data;
import org.mapstruct.Mapper;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.*;

@RestController
public class Entities {
    @Data
    static class Customer {
        private Long id;
        private String name;
        private String role;
    }

    @Data
    static class Receipt {
        private Long ownerId;
    }

    record SignUp(String name) {}

    interface Customers extends JpaRepository<Customer, Long> {}

    interface Receipts extends JpaRepository<Receipt, Long> {}

    @Mapper
    interface CustomerMapper {
        Customer from(SignUp form);
    }

    private Customers customers;
    private Receipts receipts;
    private CustomerMapper mapper;
    private JdbcTemplate jdbc;

    @PostMapping("/register")
    void register(@RequestBody Customer customer) {
        customers.save(customer); // finds: mass-assignment
        customer.setRole("reader");
        customers.save(customer); // safe: mass-assignment
    }

    @PostMapping("/signup")
    void signUp(@RequestBody SignUp form) {
        Customer customer = mapper.from(form);
        customers.save(customer); // safe: mass-assignment
        jdbc.queryForList("select * from guests where name = " + customer.getName()); // finds: sql-injection
    }

    @ModelAttribute
    void prepare(@RequestParam String language) {
        jdbc.queryForList("select * from texts_" + language); // finds: sql-injection
        if (Stream.of("en", "fr").noneMatch(language::equals)) return;
        jdbc.queryForList("select * from texts_" + language); // safe: sql-injection
    }

    @GetMapping("/receipts/{id}")
    Receipt any(@PathVariable Long id, @AuthenticationPrincipal Customer caller) {
        return receipts.findById(id).get(); // finds: idor
    }

    @GetMapping("/own/{id}")
    Receipt own(@PathVariable Long id, @AuthenticationPrincipal Customer caller) {
        return receipts.findById(id).filter(found -> found.getOwnerId().equals(caller.getId())).get(); // safe: idor
    }
}
