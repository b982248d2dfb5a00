import com.fasterxml.jackson.databind.JsonNode;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Pattern;
import java.io.*;
import lombok.Data;
import org.springframework.beans.BeanUtils;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.multipart.MultipartFile;

@RestController
public class Binding {
    @Data
    static class Search {
        @Pattern(regexp = "[a-z]+")
        private String column;
        private String text;
    }

    @Data
    static class Note {
        private String text;
        private Long owner;
    }

    private JdbcTemplate jdbc;

    @PostMapping("/search")
    void search(@Valid @RequestBody Search search, @RequestParam @Pattern(regexp = "\\w+") String table) {
        jdbc.queryForList("select * from " + table + " order by " + search.getColumn()); // safe: sql-injection
        Note note = new Note();
        BeanUtils.copyProperties(search, note);
        jdbc.queryForList("select * from notes where text = " + note.getText()); // finds: sql-injection
        jdbc.queryForList("select * from notes where owner = " + note.getOwner()); // safe: sql-injection
    }

    @PostMapping("/purge")
    void purge(@RequestBody JsonNode body) {
        jdbc.update("delete from notes where age > " + body.get("days").asInt()); // safe: sql-injection
        jdbc.update(connection -> { // safe: sql-injection
            return connection.prepareStatement("delete from notes where tag = " + body.get("tag").asText()); // finds: sql-injection
        });
    }

    @PostMapping("/upload")
    void upload(MultipartFile file) throws IOException {
        String name = file.getOriginalFilename();
        int dot = name.lastIndexOf('.');
        file.transferTo(new File("/srv", "upload" + name.substring(dot))); // safe: path-traversal
        file.transferTo(new File("/srv", name.substring(name.lastIndexOf("/") + 1))); // safe: path-traversal
        file.transferTo(new File("/srv", name.substring(0, dot))); // finds: path-traversal
    }

    @ExceptionHandler(Exception.class)
    String failed(Exception problem) {
        StringWriter trace = new StringWriter();
        problem.printStackTrace(new PrintWriter(trace));
        return trace.toString(); // finds: error-exposure
    }

    @ExceptionHandler(IllegalArgumentException.class)
    String refused(IllegalArgumentException problem) {
        return problem.getMessage(); // safe: error-exposure
    }
}
