import java.io.*;
import javax.servlet.http.*;
import org.owasp.encoder.Encode;

public class Xss extends HttpServlet {
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String name = request.getParameter("name");
        response.setContentType("text/html");
        response.getWriter().printf("<p>%s</p>", name); // finds: xss
        response.getWriter().println("<p>" + Encode.forHtml(name) + "</p>"); // safe: xss
        response.getWriter().println("<a href=\"" + Encode.forHtml(name) + "\">"); // finds: xss
        new PrintWriter(response.getOutputStream()).print(request.getCookies()[0].getValue()); // finds: xss
        new PrintWriter(new StringWriter()).print(name); // safe: xss
    }

    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        response.setContentType("application/json");
        response.getWriter().println(request.getParameter("name")); // safe: xss
    }
}
