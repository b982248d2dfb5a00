import java.io.*;
import java.net.*;
import java.util.Set;
import java.util.regex.Pattern;
import javax.servlet.http.*;

public class Sanitisers extends HttpServlet {
    private static final Pattern WORD = Pattern.compile("\\w+");
    private static final Set<String> COLOURS = Set.of("red", "green");

    static String escaped(String text) {
        StringBuilder result = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            switch (c) {
                case '<': result.append("&lt;"); break;
                case '>': result.append("&gt;"); break;
                default: result.append(c);
            }
        }
        return result.toString();
    }

    static String halfEscaped(String text) {
        StringBuilder result = new StringBuilder();
        for (char c : text.toCharArray()) result.append(c == '&' ? "&amp;" : c);
        return result.toString();
    }

    static String lettersOf(String text) {
        StringBuffer result = new StringBuffer();
        for (char c : text.toCharArray()) {
            if (Character.isLetter(c) || c == '_') result.append(c);
        }
        return result.toString();
    }

    static boolean isNumber(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (!Character.isDigit(text.charAt(i))) return false;
        }
        return true;
    }

    static String encoded(String text) {
        StringBuilder result = new StringBuilder();
        char[] letters = text.toCharArray();
        int count = letters.length;
        for (int i = 0; i < count; i++) {
            if (letters[i] == '<' || letters[i] == '>') result.append("&#").append((int) letters[i]).append(';');
            else result.append(letters[i]);
        }
        return result.toString();
    }

    static String stripped(String text) {
        StringBuilder result = new StringBuilder();
        int next = 0;
        while (next < text.length()) {
            char c = text.charAt(next++);
            if ("<>&".indexOf(c) < 0) result.append(c);
        }
        return result.toString();
    }

    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        PrintWriter out = response.getWriter();
        String input = request.getParameter("q");
        out.println(escaped(input)); // safe: xss
        out.println(halfEscaped(input)); // finds: xss
        out.println(encoded(input)); // safe: xss
        out.println(stripped(input)); // safe: xss
        if (input.chars().allMatch(Character::isLetterOrDigit)) out.println(input); // safe: xss
        out.println(lettersOf(input)); // safe: xss
        out.println(input.replace("<", "&lt;").replace(">", "&gt;")); // safe: xss
        out.println(input.replace("<script>", "")); // finds: xss
        out.println(input.replaceAll("[^a-z0-9]", "")); // safe: xss
        out.println(URLEncoder.encode(input, "UTF-8")); // safe: xss
        out.println(URLDecoder.decode(URLEncoder.encode(input, "UTF-8"), "UTF-8")); // finds: xss
        if (isNumber(input)) out.println(input); // safe: xss
        if (WORD.matcher(input).matches()) out.println(input); // safe: xss
        if (WORD.matcher(input).find()) out.println(input); // finds: xss
        if (COLOURS.contains(input)) out.println(input); // safe: xss
        if ("red".equalsIgnoreCase(input)) out.println(input); // safe: xss
        if (input.indexOf('<') == -1 && input.indexOf('>') < 0) out.println(input); // safe: xss
        if (input != null && !input.isEmpty()) out.println(input); // finds: xss
        out.println(String.format("%2$s%n", "fixed", input)); // finds: xss
        out.println(String.format("%d", Integer.valueOf(input))); // safe: xss
    }
}
