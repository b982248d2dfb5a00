import java.sql.*;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.*;

@RestController
public class SqlInjection {
    private DataSource source;
    private JdbcTemplate jdbc;

    @GetMapping("/books")
    void search(@RequestParam String title, @RequestParam long year) throws SQLException {
        Connection connection = source.getConnection();
        connection.createStatement().executeQuery("select 1 from books where title = '" + title + "'"); // finds: sql-injection
        connection.createStatement().executeQuery("select 1 from books where year = " + year); // safe: sql-injection
        connection.prepareStatement(String.format("select 1 from books order by %s", title)); // finds: sql-injection
        PreparedStatement bound = connection.prepareStatement("select 1 from books where title = ?"); // safe: sql-injection
        bound.setString(1, title);

        StringBuilder query = new StringBuilder("select 1 from books where title = '");
        jdbc.queryForList(query.append(title).append("'").toString()); // finds: sql-injection
        jdbc.queryForList("select 1 from books where title = '" + title.replace("'", "''") + "'"); // safe: sql-injection
        jdbc.queryForList("select 1 from books where title = ?", title); // safe: sql-injection
    }
}
