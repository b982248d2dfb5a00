import java.io.*;
import javax.servlet.http.*;

public class Sessions extends HttpServlet {
    protected void doPost(HttpServletRequest request, HttpServletResponse response) {
        HttpSession session = request.getSession();
        session.setAttribute("theirs", request.getParameter("q")); // finds: session-trust
        session.setAttribute("ours", "fixed"); // safe: session-trust
        request.setAttribute("passed", request.getParameter("p"));
        getServletContext().setAttribute("motto", request.getParameter("m"));
    }

    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        PrintWriter out = response.getWriter();
        HttpSession session = request.getSession(true);
        out.println(session.getAttribute("theirs")); // finds: xss
        out.println(session.getAttribute("ours")); // safe: xss
        out.println(session.getAttribute(session.getAttributeNames().nextElement())); // finds: xss
        out.println(request.getAttribute("passed")); // finds: xss
        out.println(request.getAttribute("theirs")); // safe: xss
        out.println(request.getServletContext().getAttribute("motto")); // finds: xss
    }
}
