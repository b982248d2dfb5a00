import java.io.*;
import java.net.*;

public class Threads {
    static class Session extends Thread {
        private final Socket socket;

        Session(Socket socket) {
            this.socket = socket;
        }

        public void run() {
            Runtime.getRuntime().exec(new DataInputStream(socket.getInputStream()).readUTF()); // finds: command-injection
        }
    }

    public static void main(String[] arguments) throws Exception {
        new Session(new ServerSocket(7000).accept()).start();
        Socket own = new Socket("localhost", 7001);
        Runtime.getRuntime().exec(new DataInputStream(own.getInputStream()).readUTF()); // safe: command-injection
    }
}
