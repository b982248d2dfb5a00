import java.io.FileReader;
import java.util.*;
import org.springframework.http.*;
import org.springframework.stereotype.Controller;
import org.springframework.ui.Model;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.servlet.ModelAndView;

@Controller
@RequestMapping("/shop")
class Pages {
    record Search(String words, int page, List<String> tags) {}

    @GetMapping("/view")
    String view(@RequestParam String name, Model model) {
        model.addAttribute("name", name);
        return "hello"; // safe: xss
    }

    @GetMapping("/language")
    String language(@RequestParam String code) {
        return "welcome/" + code; // finds: template-injection
    }

    @GetMapping("/leave")
    String leave(@RequestParam String next) {
        if (next.length() > 9) return "redirect:/books/" + next; // safe: open-redirect
        return "redirect:" + next; // finds: open-redirect
    }

    @GetMapping("/away")
    ModelAndView away(@RequestParam String next) {
        return new ModelAndView("redirect:" + next); // finds: open-redirect
    }

    @ResponseBody
    @GetMapping("/body")
    String body(Search search) {
        if (search.page() > 1) return "<p>" + search.page(); // safe: xss
        return "<p>" + search.tags().get(0); // finds: xss
    }

    @GetMapping(value = "/json", produces = MediaType.APPLICATION_JSON_VALUE)
    @ResponseBody
    String json(@RequestParam String name) {
        return name; // safe: xss
    }

    @ResponseBody
    @PostMapping("/object")
    Search object(@RequestBody Search search) {
        return search; // safe: xss
    }

    @GetMapping("/entity")
    ResponseEntity<String> entity(@RequestParam Optional<String> name) {
        if (name.isEmpty()) return ResponseEntity.ok().contentType(MediaType.TEXT_PLAIN).body(name.get()); // safe: xss
        return ResponseEntity.ok("<p>" + name.get()); // finds: xss
    }

    @GetMapping("/maps")
    void maps(@RequestParam Map<String, String> theirs, Map<String, String> model) throws Exception {
        new FileReader(theirs.get("file")); // finds: path-traversal
        new FileReader(model.get("file")); // safe: path-traversal
    }
}
