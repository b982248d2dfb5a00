// threat-model: library
import java.sql.*;

public class Tables {
    private Statement statement;

    public void drop(String table, int days) throws SQLException {
        statement.execute("drop table " + table); // finds: sql-injection
        statement.execute("delete from log where age > " + days); // safe: sql-injection
    }

    public record Range(String column, int size) {}

    public static class Clock {
        private final String zone = java.util.TimeZone.getDefault().getID();
    }

    public void trim(Range range, Clock clock) throws SQLException {
        statement.execute("delete from log order by " + range.column()); // finds: sql-injection
        statement.execute("set time zone " + clock.zone); // safe: sql-injection
    }

    void empty(String table) throws SQLException {
        statement.execute("truncate table " + table); // safe: sql-injection
    }

    public static void main(String[] arguments) throws Exception {
        Runtime.getRuntime().exec(arguments[0]); // finds: command-injection
    }
}
