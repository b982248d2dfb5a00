import java.io.*;
import java.util.*;
import java.util.function.*;
import java.util.stream.*;
import javax.servlet.http.*;
import org.owasp.encoder.Encode;

public class Streams extends HttpServlet {
    interface Change {
        String of(String text);
    }

    private String shout(String text) {
        return text + "!";
    }

    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        PrintWriter out = response.getWriter();
        String input = request.getParameter("q");
        List<String> words = List.of("a", input);
        out.println(words.stream().map(String::trim).collect(Collectors.joining(","))); // finds: xss
        out.println(words.stream().map(Encode::forHtml).collect(Collectors.joining(","))); // safe: xss
        out.println(words.stream().map(this::shout).toList()); // finds: xss
        out.println(words.stream().map(Integer::parseInt).toList()); // safe: xss
        out.println(words.stream().filter(word -> word.matches("[a-z]+")).findFirst().get()); // safe: xss
        out.println(words.stream().filter(word -> word.length() > 2).findFirst().get()); // finds: xss
        out.println(Stream.of(input).flatMap(line -> Arrays.stream(line.split(" "))).toList()); // finds: xss
        words.forEach(out::println); // finds: xss

        out.println(Optional.ofNullable(input).map(text -> text + "?").orElse("none")); // finds: xss
        out.println(Optional.ofNullable(input).map(text -> "given").orElse("none")); // safe: xss
        Optional.of(input).ifPresent(text -> out.println(text)); // finds: xss

        Function<String, String> same = text -> text, fixed = text -> "fixed";
        out.println(same.apply(input)); // finds: xss
        out.println(fixed.apply(input)); // safe: xss
        Supplier<String> captured = () -> input;
        out.println(captured.get()); // finds: xss
        Change change = text -> "<b>" + text;
        out.println(change.of(input)); // finds: xss
        out.println(change.of("fixed")); // safe: xss

        StringBuilder page = new StringBuilder();
        words.forEach(word -> page.append(word));
        out.println(page); // finds: xss
        new Thread(() -> out.println(input)).start(); // finds: xss
    }
}
