package shop.web;

import org.springframework.web.bind.annotation.*;

public interface BookApi {
    @GetMapping("/books")
    Object search(@RequestParam String title);
}
