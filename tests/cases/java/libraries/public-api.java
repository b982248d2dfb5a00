// threat-model: library
import java.sql.*;

public class Tables {
    private Statement statement;

    public void drop(String table, int days) throws SQLException {
        statement.execute("drop table " + table); // finds: sql-injection
        statement.execute("delete from log where age > " + days); // safe: sql-injection
    }

    void empty(String table) throws SQLException {
        statement.execute("truncate table " + table); // safe: sql-injection
    }

    public static void main(String[] arguments) throws Exception {
        Runtime.getRuntime().exec(arguments[0]); // finds: command-injection
    }
}
