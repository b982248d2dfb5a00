import java.sql.Statement;
import javax.servlet.http.*;

public class CheckAfterAction extends HttpServlet {
    private Statement statement;

    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws Exception {
        statement.executeUpdate("delete from drafts"); // finds: check-after-action
        if (!request.isUserInRole("editor")) throw new SecurityException();
    }

    protected void doDelete(HttpServletRequest request, HttpServletResponse response) throws Exception {
        if (!request.isUserInRole("editor")) throw new SecurityException();
        statement.executeUpdate("delete from drafts"); // safe: check-after-action
    }
}
