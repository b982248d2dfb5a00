import java.io.*;
import javax.servlet.http.*;

public class CookieNotSecure extends HttpServlet {
    protected void doGet(HttpServletRequest request, HttpServletResponse response) {
        Cookie plain = new Cookie("session", "1"), careful = new Cookie("session", "1");
        plain.setHttpOnly(true);
        response.addCookie(plain); // finds: cookie-not-secure
        careful.setSecure(true);
        response.addCookie(careful); // finds: cookie-not-httponly // safe: cookie-not-secure
        careful.setHttpOnly(true);
        response.addCookie(careful); // safe: cookie-not-httponly
        response.addCookie(new Cookie("theme", "dark")); // safe: cookie-not-secure
        careful.setSecure(false); // finds: cookie-not-secure
    }
}
