package shop.web;

import static shop.util.Texts.*;

import lombok.RequiredArgsConstructor;
import org.springframework.web.bind.annotation.*;
import shop.data.*;

@RestController
@RequiredArgsConstructor
public class BookController extends BaseController implements BookApi {
    private final Catalogue catalogue;
    private final BookMapper mapper;

    @Override
    public Object search(String title) {
        catalogue.byAuthor(title);
        mapper.sorted(title);
        mapper.titled(title);
        mapper.shelved(title);
        return catalogue.byTitle(title);
    }

    @PostMapping("/books")
    public void add(@RequestBody Book book) {
        jdbc.execute("delete from drafts where title = '" + book.getTitle() + "'"); // finds: sql-injection
        jdbc.execute("delete from drafts where pages = " + book.getPages()); // safe: sql-injection
        Book copy = Book.builder().title("copy").author(book.getAuthor()).build();
        jdbc.execute("delete from drafts where author = '" + copy.getAuthor() + "'"); // finds: sql-injection
        jdbc.execute("delete from drafts where title = '" + copy.getTitle() + "'"); // safe: sql-injection
        copy.setAuthor(lettersOf(book.getAuthor()));
        jdbc.execute("delete from drafts where author = '" + copy.getAuthor() + "'"); // safe: sql-injection
        jdbc.execute(PURGE + quoted(book.getTitle())); // finds: sql-injection
    }
}
