import java.sql.Statement;
import javax.servlet.http.*;

public class ClientSideTrust extends HttpServlet {
    private Statement statement;

    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String role = request.getCookies()[0].getValue();
        if (role.equals("admin")) statement.executeUpdate("delete from drafts"); // finds: client-side-trust
        if (request.isUserInRole("admin")) statement.executeUpdate("delete from drafts"); // safe: client-side-trust
    }
}
