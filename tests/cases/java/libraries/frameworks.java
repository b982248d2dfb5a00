import com.opensymphony.xwork2.ActionSupport;
import com.sun.net.httpserver.*;
import io.javalin.Javalin;
import java.io.*;

class Download extends ActionSupport {
    private String name;
    private File folder;

    public void setName(String name) {
        this.name = name;
    }

    public void setFolder(File folder) {
        this.folder = folder;
    }

    public String delete() { // safe: missing-auth-check
        return folder.delete() ? SUCCESS : ERROR;
    }

    public String send() throws IOException {
        new FileReader(name); // finds: path-traversal
        new FileReader(folder); // safe: path-traversal
        return SUCCESS;
    }
}

class Echo implements HttpHandler {
    public void handle(HttpExchange exchange) throws IOException {
        exchange.getResponseBody().write(exchange.getRequestURI().getQuery().getBytes()); // finds: xss
    }
}

class Main {
    public static void main(String[] arguments) throws IOException {
        new FileReader(arguments[0]); // safe: path-traversal
        Javalin app = Javalin.create();
        app.get("/hello", context -> context.html("<p>" + context.queryParam("name"))); // finds: xss
        app.get("/data", context -> context.json(context.queryParam("name"))); // safe: xss
    }
}
