import java.io.*;
import java.util.*;
import javax.servlet.http.*;

public class Structures extends HttpServlet {
    static class Node<T> {
        T value;
        Node<T> next;

        Node(T value, Node<T> next) {
            this.value = value;
            this.next = next;
        }
    }

    static class Pile<T> {
        private Node<T> top;

        void push(T value) {
            top = new Node<>(value, top);
        }

        T bottom() {
            Node<T> node = top;
            while (node.next != null) node = node.next;
            return node.value;
        }
    }

    static class Slots {
        private final String[] held = new String[4];
        private int count;

        void add(String text) {
            held[count++] = text;
        }

        String at(int index) {
            return held[index];
        }
    }

    interface Shown {
        String toString();
    }

    private Shown shown;

    static class Wrapped {
        private final String text;

        Wrapped(String text) {
            this.text = text;
        }

        public String toString() {
            return text;
        }
    }

    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        PrintWriter out = response.getWriter();
        String input = request.getParameter("q");
        Pile<String> theirs = new Pile<>(), ours = new Pile<>();
        theirs.push(input);
        theirs.push("fixed");
        ours.push("fixed");
        out.println(theirs.bottom()); // finds: xss
        out.println(ours.bottom()); // safe: xss

        Slots slots = new Slots(), spare = new Slots();
        slots.add(input);
        spare.add("fixed");
        out.println(slots.at(0)); // finds: xss
        out.println(spare.at(0)); // safe: xss

        out.println("<p>" + new Wrapped(input)); // finds: xss
        out.println("<p>" + shown); // safe: xss
        out.println("<p>" + new Wrapped("fixed")); // safe: xss
    }
}
