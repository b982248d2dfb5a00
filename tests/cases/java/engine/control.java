import java.io.*;
import javax.servlet.http.*;

public class Control extends HttpServlet {
    enum Mode { PLAIN, RAW }

    static class Refusal extends RuntimeException {}

    private static final boolean TRACING = false;

    private String repeat(String text, int times) {
        return times == 0 ? text : repeat(text, times - 1);
    }

    private void reject(String text) {
        throw new IllegalArgumentException("bad value " + text);
    }

    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        PrintWriter out = response.getWriter();
        String input = request.getParameter("q");
        int size = 86;
        out.println(500 / 42 + size > 200 ? input : "fixed"); // safe: xss
        out.println(7 * 42 - size > 200 ? input : "fixed"); // finds: xss
        if (TRACING) out.println(input); // safe: xss

        String chosen;
        switch ("ABC".charAt(1)) {
            case 'A':
                chosen = input;
                break;
            case 'B':
            default:
                chosen = "fixed";
        }
        out.println(chosen); // safe: xss
        Mode mode = Mode.valueOf(request.getParameter("mode"));
        out.println(mode); // safe: xss
        String shown = switch (mode) {
            case PLAIN -> "plain";
            case RAW -> {
                yield input;
            }
        };
        out.println(shown); // finds: xss
        switch (input) {
            case "a", "b" -> out.println(input); // safe: xss
            default -> out.println(input); // finds: xss
        }

        Object any = input;
        if (any instanceof String text) out.println(text); // finds: xss
        out.println(repeat(input, 5)); // finds: xss
        out.println(repeat("fixed", input.length())); // safe: xss

        String late = "fixed";
        search:
        for (int row = 0; row < 9; row++) {
            do {
                if (row == 5) break search;
                out.println(late); // finds: xss
            } while (Thread.interrupted());
            late = input;
        }
        try (BufferedReader body = request.getReader()) {
            out.println(body.readLine()); // finds: xss
            reject(input);
        } catch (Refusal refusal) {
            out.println(refusal.getMessage()); // safe: xss
        } catch (IllegalArgumentException | IllegalStateException problem) {
            out.println(problem.getMessage()); // finds: xss
        } finally {
            out.println(late); // finds: xss
        }
    }
}
