import java.io.*;
import javax.servlet.http.*;

public class Checks extends HttpServlet {
    static class Options {
        static final Options CURRENT = new Options();
        String theme;
    }

    static class Strict extends ObjectInputStream {
        Strict(InputStream source) throws IOException {
            super(source);
        }

        protected Class<?> resolveClass(ObjectStreamClass type) throws IOException, ClassNotFoundException {
            if (!type.getName().startsWith("shop.")) throw new InvalidClassException(type.getName());
            return super.resolveClass(type);
        }
    }

    static class Loading extends ObjectInputStream {
        Loading(InputStream source) throws IOException {
            super(source);
        }

        protected Class<?> resolveClass(ObjectStreamClass type) throws ClassNotFoundException {
            return getClass().getClassLoader().loadClass(type.getName());
        }
    }

    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws Exception {
        Options.CURRENT.theme = request.getParameter("theme");
        new Strict(request.getInputStream()).readObject(); // safe: unsafe-deserialization
        new Loading(request.getInputStream()).readObject(); // finds: unsafe-deserialization
    }

    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        PrintWriter out = response.getWriter();
        out.println(Options.CURRENT.theme); // finds: xss

        String input = request.getParameter("q");
        if (input.matches("\\p{Alnum}+")) out.println(input); // safe: xss
        if (input.matches("[\\p{L}\\p{N} ]+")) out.println(input); // safe: xss
        if (input.matches("[\\p{L}\\p{Punct}]+")) out.println(input); // finds: xss

        Part first = request.getPart("a"), second = request.getPart("b");
        if (first.getSubmittedFileName().contains("..")) return;
        first.write("/srv/" + first.getSubmittedFileName()); // safe: path-traversal
        second.write("/srv/" + second.getSubmittedFileName()); // finds: path-traversal
    }
}
