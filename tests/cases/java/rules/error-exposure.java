import java.io.*;
import java.sql.*;
import javax.servlet.http.*;
import org.slf4j.*;

public class ErrorExposure extends HttpServlet {
    private static final Logger LOG = LoggerFactory.getLogger(ErrorExposure.class);
    private Statement statement;

    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws IOException {
        String password = request.getParameter("password");
        LOG.info("login with {}", password); // finds: secret-in-log
        LOG.info("login of {}", request.getParameter("user")); // safe: secret-in-log
        response.getWriter().println(System.getenv("API_KEY")); // finds: secret-in-response
        response.getWriter().println(System.getenv("REGION")); // safe: secret-in-response
        try {
            statement.execute("checkpoint");
        } catch (SQLException problem) {
            problem.printStackTrace(response.getWriter()); // finds: error-exposure
            problem.printStackTrace(); // safe: error-exposure
        }
    }
}
