import java.io.*;
import javax.servlet.http.*;

public class OpenRedirect extends HttpServlet {
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String next = request.getParameter("next");
        response.sendRedirect(next); // finds: open-redirect
        response.setHeader("Location", next); // finds: open-redirect
        response.sendRedirect("/search?q=" + next); // safe: open-redirect
        response.sendRedirect(request.getContextPath() + "/books/" + next); // safe: open-redirect
    }
}
