import java.io.*;

class UseAfterClose {
    String second() throws IOException {
        BufferedReader lines = new BufferedReader(new FileReader("notes.txt"));
        lines.readLine(); // safe: use-after-close
        lines.close();
        return lines.readLine(); // finds: use-after-close
    }
}
