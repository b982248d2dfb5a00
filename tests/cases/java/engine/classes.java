import java.io.*;
import java.util.*;
import javax.servlet.http.*;

public class Classes extends HttpServlet {
    interface Filter {
        String apply(String text);
    }

    static class Echo implements Filter {
        public String apply(String text) {
            return text;
        }
    }

    static class Blank implements Filter {
        public String apply(String text) {
            return "";
        }
    }

    abstract static class Page {
        protected final String title;

        Page(String title) {
            this.title = title;
        }

        abstract String body();

        String render() {
            return "<h1>" + body();
        }
    }

    static class Titled extends Page {
        Titled() {
            this("untitled");
        }

        Titled(String title) {
            super(title);
        }

        String body() {
            return title;
        }

        @Override
        String render() {
            return super.render() + "</h1>";
        }
    }

    record Pair(String left, String right) {
        Pair {
            Objects.requireNonNull(left);
        }
    }

    enum Wrap {
        KEEP {
            String of(String text) {
                return text;
            }
        },
        DROP {
            String of(String text) {
                return "";
            }
        };

        abstract String of(String text);
    }

    static class Form {
        private String name;

        Form name(String name) {
            this.name = name;
            return this;
        }

        String name() {
            return name;
        }

        class Preview {
            String text() {
                return name;
            }
        }

        Preview preview() {
            return new Preview();
        }
    }

    static Filter make(boolean echoes) {
        return echoes ? new Echo() : new Blank();
    }

    static String show(String text) {
        return text;
    }

    static String show(StringBuilder text) {
        return "a builder";
    }

    static String show(String text, int times) {
        return "several";
    }

    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        PrintWriter out = response.getWriter();
        String input = request.getParameter("q");
        out.println(make(true).apply(input)); // finds: xss
        out.println(make(false).apply(input)); // safe: xss
        out.println(new Titled(input).render()); // finds: xss
        out.println(new Titled().render()); // safe: xss
        out.println(show(input)); // finds: xss
        out.println(show(new StringBuilder(input))); // safe: xss
        out.println(show(input, 2)); // safe: xss

        Pair pair = new Pair(input, "fixed");
        out.println(pair.left()); // finds: xss
        out.println(pair.right()); // safe: xss
        out.println(Wrap.KEEP.of(input)); // finds: xss
        out.println(Wrap.DROP.of(input)); // safe: xss
        out.println(new Form().name(input).name()); // finds: xss
        out.println(new Form().name("fixed").name()); // safe: xss
        out.println(new Form().name(input).preview().text()); // finds: xss

        Filter capturing = new Filter() {
            public String apply(String text) {
                return input;
            }
        };
        out.println(capturing.apply("fixed")); // finds: xss
        class Local {
            private final String kept = input;
        }
        out.println(new Local().kept); // finds: xss
        Map<String, String> braced = new HashMap<>() {{ put("k", input); }};
        out.println(braced.get("k")); // finds: xss
    }
}
