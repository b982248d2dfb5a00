// threat-model: library
import java.io.*;
import java.nio.file.*;
import org.apache.commons.compress.archivers.tar.*;

public class Store {
    private File root;
    private Path base;

    public void create(File folder, String name) throws IOException {
        new File(folder, "index").createNewFile(); // safe: path-traversal
        new File(root, name).createNewFile(); // finds: path-traversal
    }

    public void remove(String name) throws IOException {
        for (String segment : name.split("/")) {
            if (segment.equals("..")) throw new IOException();
        }
        new File(root, name).delete(); // safe: path-traversal
    }

    public void read(String name) throws IOException {
        if (name.contains("..")) throw new IOException();
        Files.readString(Paths.get("/srv", name)); // safe: path-traversal
        Files.readString(base.resolve(name)); // finds: path-traversal
    }

    public void write(String name) throws IOException {
        Path target = base.resolve(name).normalize();
        if (base.relativize(target).startsWith("..")) throw new IOException();
        Files.writeString(target, ""); // safe: path-traversal
    }

    public void unpack(TarArchiveInputStream archive, File folder) throws IOException {
        TarArchiveEntry entry = archive.getNextTarEntry();
        File target = new File(folder, entry.getName());
        if (!target.getCanonicalPath().startsWith(folder.getCanonicalPath() + File.separator)) throw new IOException();
        target.createNewFile(); // safe: archive-traversal
        Files.createSymbolicLink(target.toPath(), Paths.get(entry.getLinkName())); // finds: archive-link
        Files.createSymbolicLink(target.toPath(), Paths.get("latest")); // safe: archive-link
    }
}
