import java.io.*;
import java.util.*;
import javax.servlet.http.*;

public class Arrays extends HttpServlet {
    static String last(String... texts) {
        return texts[texts.length - 1];
    }

    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        PrintWriter out = response.getWriter();
        String input = request.getParameter("q");
        String[] words = new String[3];
        words[0] = input;
        words[1] = "fixed";
        out.println(words[0]); // finds: xss
        out.println(words[1]); // safe: xss
        out.println(words[2]); // safe: xss
        out.println(words.length); // safe: xss
        words[0] = null;
        out.println(words[0]); // safe: xss

        String[][] grid = new String[2][2];
        grid[1][0] = input;
        out.println(grid[1][0]); // finds: xss
        out.println(grid[0][0]); // safe: xss
        String[][] listed = {{"a", input}, {"b", "c"}};
        out.println(listed[0][1]); // finds: xss
        out.println(listed[1][1]); // safe: xss

        String large[] = new String[500];
        for (int i = 0; i < large.length; i++) large[i] = input;
        out.println(large[70]); // finds: xss
        String[] copy = new String[500];
        System.arraycopy(large, 0, copy, 0, 500);
        out.println(copy[3]); // finds: xss

        out.println(last("a", input)); // finds: xss
        out.println(last(input, "a")); // safe: xss
        out.println(last(new String[] {input, "a"})); // safe: xss
        out.println(Arrays.asList(request.getParameterValues("v")).get(1)); // finds: xss
    }
}
