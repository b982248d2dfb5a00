import java.io.*;
import javax.servlet.http.*;

public class Aliases extends HttpServlet {
    static class Box {
        String text;
        Box next;
    }

    static void fill(Box box, String text) {
        box.text = text;
    }

    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        PrintWriter out = response.getWriter();
        String input = request.getParameter("q");
        Box first = new Box(), second = new Box(), same = first;
        same.text = input;
        second.text = "fixed";
        out.println(first.text); // finds: xss
        out.println(second.text); // safe: xss

        first.text = "replaced";
        out.println(same.text); // safe: xss

        second.next = new Box();
        Box inner = second.next;
        fill(inner, input);
        out.println(second.next.text); // finds: xss
        out.println(second.text); // safe: xss

        StringBuffer buffer = new StringBuffer("a"), other = new StringBuffer("b");
        Object alias = buffer;
        buffer.append(input);
        out.println(alias); // finds: xss
        out.println(other.toString()); // safe: xss

        String copy = input;
        input = "fixed";
        out.println(input); // safe: xss
        out.println(copy); // finds: xss
    }
}
