import java.io.*;
import javax.servlet.http.*;
import org.apache.commons.beanutils.BeanUtils;

public class MassAssignment extends HttpServlet {
    private Object account;

    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws Exception {
        BeanUtils.populate(account, request.getParameterMap()); // finds: mass-assignment
        BeanUtils.setProperty(account, "city", request.getParameter("city")); // safe: mass-assignment
    }
}
