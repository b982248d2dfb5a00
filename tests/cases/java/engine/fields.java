import java.io.*;
import java.util.*;
import javax.servlet.http.*;

public class Fields extends HttpServlet {
    private static final String GREETING = "Hello";
    private static final Map<String, String> CACHE = new HashMap<>();
    private static String latest;
    private static String banner;
    private final List<String> notes = new ArrayList<>();
    private String name;
    private String title = "Shop";

    static {
        banner = "Welcome";
    }

    static class Holder {
        static String shared;
        static String echoed = shared;
    }

    protected void doPost(HttpServletRequest request, HttpServletResponse response) {
        name = request.getParameter("name");
        latest = request.getParameter("latest");
        notes.add(request.getParameter("note"));
        CACHE.put("k", request.getParameter("cached"));
        Holder.shared = request.getHeader("X-Shared");
    }

    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws IOException {
        PrintWriter out = response.getWriter();
        out.println(this.name); // finds: xss
        out.println(title); // safe: xss
        out.println(latest); // finds: xss
        out.println(banner + GREETING); // safe: xss
        out.println(notes.get(0)); // finds: xss
        out.println(CACHE.get("k")); // finds: xss
        out.println(Holder.shared); // finds: xss
        out.println(Holder.echoed); // misses: xss
    }
}
