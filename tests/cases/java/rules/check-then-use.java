import java.io.*;
import java.nio.file.*;

public class CheckThenUse {
    public void inSharedFolder() throws IOException {
        Path lock = Path.of("/tmp/shop.lock");
        if (!Files.exists(lock)) Files.writeString(lock, "1"); // finds: check-then-use
    }

    public void inOwnFolder() throws IOException {
        Path lock = Path.of("/var/lib/shop/shop.lock");
        if (!Files.exists(lock)) Files.writeString(lock, "1"); // safe: check-then-use
    }
}
