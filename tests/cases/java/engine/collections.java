import java.io.*;
import java.util.*;
import javax.servlet.http.*;

public class Collections extends HttpServlet {
    protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
        PrintWriter out = response.getWriter();
        String input = request.getParameter("q");
        List<String> list = new ArrayList<>(), clean = new LinkedList<>();
        list.add("first");
        list.add(input);
        list.add("last");
        clean.add("fixed");
        out.println(list.get(1)); // finds: xss
        out.println(list.get(0)); // safe: xss
        list.remove(0);
        out.println(list.get(0)); // finds: xss
        out.println(list.get(1)); // safe: xss
        for (Iterator<String> each = list.iterator(); each.hasNext(); ) out.println(each.next()); // finds: xss
        for (String each : clean) out.println(each); // safe: xss
        out.println(list.toArray()[0]); // finds: xss
        out.println(list.size()); // safe: xss
        clean.addAll(list);
        out.println(clean); // finds: xss
        clean.clear();
        out.println(clean); // safe: xss

        Map<String, String> map = new HashMap<>();
        map.put("theirs", input);
        map.put("ours", "fixed");
        out.println(map.get("theirs")); // finds: xss
        out.println(map.get("ours")); // safe: xss
        out.println(map.get("absent")); // safe: xss
        for (Map.Entry<String, String> entry : map.entrySet()) {
            out.println(entry.getKey()); // safe: xss
            out.println(entry.getValue()); // finds: xss
        }
        map.forEach((key, value) -> out.println(key)); // safe: xss
        map.forEach((key, value) -> out.println(value)); // finds: xss
        out.println(Map.of("a", "b").get(input)); // safe: xss

        Map<String, List<String>> groups = new HashMap<>();
        groups.computeIfAbsent("k", key -> new ArrayList<>()).add(input);
        out.println(groups.get("k").get(0)); // finds: xss
        Deque<String> stack = new ArrayDeque<>();
        stack.push(input);
        out.println(stack.pop()); // finds: xss
        Stack<String> pile = new Stack<>();
        pile.push(input);
        pile.push("fixed");
        out.println(pile.pop()); // safe: xss
        Queue<String> queue = new LinkedList<>(List.of("fixed", input));
        out.println(queue.poll()); // safe: xss
        String[] filled = new String[1];
        queue.toArray(filled);
        out.println(filled[0]); // finds: xss
        Map<String, String> computed = new HashMap<>();
        computed.compute("k", (key, old) -> input);
        out.println(computed.get("k")); // finds: xss
        out.println(Optional.<String>empty().orElseGet(() -> input)); // finds: xss
        Enumeration<?> names = request.getParameterNames();
        while (names.hasMoreElements()) out.println((String) names.nextElement()); // finds: xss
        out.println(new StringTokenizer(input, ",").nextToken()); // finds: xss
    }
}
