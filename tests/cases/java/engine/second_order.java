import java.sql.*;
import javax.servlet.http.*;

public class SecondOrder extends HttpServlet {
    private Connection db;

    protected void doPost(HttpServletRequest request, HttpServletResponse response) throws SQLException {
        PreparedStatement insert = db.prepareStatement("INSERT INTO members (nickname) VALUES (?)");
        insert.setString(1, request.getParameter("nickname"));
        insert.executeUpdate();
    }

    protected void doDelete(HttpServletRequest request, HttpServletResponse response) throws SQLException {
        Statement statement = db.createStatement();
        ResultSet member = statement.executeQuery("SELECT * FROM members");
        statement.execute("DELETE FROM notes WHERE author = '" + member.getString("nickname") + "'"); // finds: sql-injection
        statement.execute("DELETE FROM notes WHERE member = '" + member.getLong(1) + "'"); // safe: sql-injection
        ResultSet country = statement.executeQuery("SELECT * FROM countries");
        statement.execute("DELETE FROM notes WHERE country = '" + country.getString("name") + "'"); // safe: sql-injection
    }
}
