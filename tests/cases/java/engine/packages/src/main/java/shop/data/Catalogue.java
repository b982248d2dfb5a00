package shop.data;

import jakarta.persistence.EntityManager;
import java.util.List;

public interface Catalogue {
    List<Book> byTitle(String title);

    List<Book> byAuthor(String author);
}

class StoredCatalogue implements Catalogue {
    @jakarta.inject.Inject EntityManager entities;

    public List<Book> byTitle(String title) {
        return entities.createQuery("from Book where title = '" + title + "'").getResultList(); // finds: sql-injection
    }

    public List<Book> byAuthor(String author) {
        return entities.createQuery("from Book where author = '" + tidy(author) + "'").getResultList(); // safe: sql-injection
    }

    private String tidy(String text) {
        return shop.util.Texts.lettersOf(text);
    }
}
