import java.io.*;
import java.nio.file.*;
import org.springframework.web.bind.annotation.*;
import org.springframework.web.multipart.MultipartFile;

@RestController
public class PathTraversal {
    private static final Path HOME = Path.of("/srv/files");

    @GetMapping("/plain")
    void plain(@RequestParam String name) throws IOException {
        new FileInputStream(new File("/srv/files", name)); // finds: path-traversal
        new FileInputStream(new File("/srv/files", new File(name).getName())); // safe: path-traversal
        if (name.contains("..")) return;
        new FileReader(new File("/srv/files", name)); // safe: path-traversal
        Files.readString(HOME.resolve(name)); // finds: path-traversal
    }

    @GetMapping("/resolved")
    void resolved(@RequestParam String name) throws IOException {
        Path raw = HOME.resolve(name);
        if (raw.startsWith(HOME)) Files.readAllBytes(raw); // finds: path-traversal
        Path normal = raw.normalize();
        if (normal.startsWith(HOME)) Files.readAllBytes(normal); // safe: path-traversal
        File file = new File("/srv/files", name);
        if (file.getCanonicalPath().startsWith("/srv/files")) file.delete(); // finds: path-traversal
        if (file.getCanonicalPath().startsWith("/srv/files" + File.separator)) file.delete(); // safe: path-traversal
    }

    @GetMapping("/screened")
    void screened(@RequestParam String path) throws IOException {
        if (path.matches(".*\\.\\..*")) return;
        new FileReader(path); // finds: path-traversal
        if (path.startsWith("/srv/files/")) new FileReader(path); // safe: path-traversal
    }

    @PostMapping("/upload")
    void upload(@RequestParam MultipartFile file) throws IOException {
        Files.copy(file.getInputStream(), HOME.resolve(file.getOriginalFilename())); // finds: path-traversal
        Files.copy(file.getInputStream(), HOME.resolve(java.util.UUID.randomUUID() + ".bin")); // safe: path-traversal
    }
}
