import java.io.*;
import javax.servlet.http.*;

public class PermissiveCors extends HttpServlet {
    protected void doGet(HttpServletRequest request, HttpServletResponse response) {
        response.setHeader("Access-Control-Allow-Origin", request.getHeader("Origin")); // finds: permissive-cors
        response.setHeader("Access-Control-Allow-Origin", "https://shop.example.com"); // safe: permissive-cors
    }
}
