import java.util.List;
import javax.servlet.http.*;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.GetMapping;

public class Search extends HttpServlet {
    @lombok.Value
    static class Book {
        String title;
        String shelf;
    }

    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        request.setAttribute("shop", "The Bookshop");
        request.setAttribute("books", List.of(new Book(request.getParameter("title"), "new")));
        request.getRequestDispatcher("/search.jsp").forward(request, response);
    }
}

class Welcome {
    @GetMapping("/welcome")
    String welcome(String name, Model model) {
        model.addAttribute("greeting", "Hello, " + name);
        return "search";
    }
}
