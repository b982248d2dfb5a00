import java.io.*;
import java.lang.reflect.*;
import javax.servlet.http.*;

public class Reflection extends HttpServlet {
    public static class Tool {
        public static String common;
        public String kept;
        public String label = "fixed";

        public String echo(String text) {
            return text;
        }

        public String drop(String text, int times) {
            return "";
        }

        public static String shout(String text) {
            return text + "!";
        }
    }

    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        PrintWriter out = response.getWriter();
        String input = request.getParameter("q");
        Class<?> type = Class.forName("Reflection$Tool");
        Object made = type.getDeclaredConstructor().newInstance();
        out.println(((Tool) made).echo(input)); // finds: xss
        out.println(type.getMethod("echo", String.class).invoke(made, input)); // finds: xss
        out.println(type.getMethod("drop", String.class, int.class).invoke(made, input, 1)); // safe: xss
        out.println(Tool.class.getMethod("shout", String.class).invoke(null, new Object[] {input})); // finds: xss
        for (Method method : made.getClass().getMethods()) {
            if (method.getName().equals("echo")) out.println(method.invoke(made, input)); // finds: xss
        }

        Tool tool = new Tool();
        Field kept = tool.getClass().getField("kept");
        kept.set(tool, input);
        out.println(tool.kept); // finds: xss
        out.println(kept.get(tool)); // finds: xss
        out.println(type.getField("label").get(tool)); // safe: xss
        type.getField("common").set(null, input);
        out.println(Tool.common); // finds: xss
        for (Field field : type.getFields()) out.println(field.get(tool)); // finds: xss
    }
}
