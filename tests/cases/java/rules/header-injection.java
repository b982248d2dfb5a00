import javax.mail.internet.MimeMessage;
import javax.servlet.http.*;

public class HeaderInjection extends HttpServlet {
    private MimeMessage message;

    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws Exception {
        String topic = request.getParameter("topic");
        message.addHeader("X-Topic", topic); // finds: header-injection
        message.addHeader("X-Topic", topic.replaceAll("[\\r\\n]", " ")); // safe: header-injection
        response.addHeader("X-Topic", topic); // safe: header-injection
    }
}
