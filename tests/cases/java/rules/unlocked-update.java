import javax.servlet.http.*;

public class UnlockedUpdate extends HttpServlet {
    private int stock;

    protected void doPut(HttpServletRequest request, HttpServletResponse response) {
        synchronized (this) {
            stock += 10; // safe: unlocked-update
        }
    }

    protected void doPost(HttpServletRequest request, HttpServletResponse response) {
        stock--; // finds: unlocked-update
    }
}
