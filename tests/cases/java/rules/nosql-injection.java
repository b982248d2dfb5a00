import org.bson.Document;
import org.springframework.web.bind.annotation.*;

@RestController
public class NosqlInjection {
    @GetMapping("/books")
    void search(@RequestParam String title) {
        Document.parse("{title: '" + title + "'}"); // finds: nosql-injection
        new Document("$where", "this.title == '" + title + "'"); // finds: nosql-injection
        new Document("title", title); // safe: nosql-injection
    }
}
