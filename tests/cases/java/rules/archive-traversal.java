import java.io.*;
import java.nio.file.*;
import java.util.zip.*;

public class ArchiveTraversal {
    public void unpack(InputStream archive, File folder) throws IOException {
        ZipInputStream entries = new ZipInputStream(archive);
        ZipEntry entry;
        while ((entry = entries.getNextEntry()) != null) {
            entries.transferTo(new FileOutputStream(new File(folder, entry.getName()))); // finds: archive-traversal
        }
    }

    public void unpackInside(ZipFile archive, Path folder) throws IOException {
        for (ZipEntry entry : java.util.Collections.list(archive.entries())) {
            Path target = folder.resolve(entry.getName()).normalize();
            if (!target.startsWith(folder)) throw new IOException("outside the folder");
            Files.copy(archive.getInputStream(entry), target); // safe: archive-traversal
        }
    }
}
