// threat-model: local
import java.sql.*;

class Identifiers {
    static void quote(StringBuilder out, String name) {
        out.append('"');
        for (int i = 0; i < name.length(); i++) {
            char c = name.charAt(i);
            if (c == '"') out.append(c);
            out.append(c);
        }
        out.append('"');
    }

    void start() throws Exception {
        Runtime.getRuntime().exec(System.getenv("EDITOR")); // finds: command-injection
    }

    void count(Connection connection) throws SQLException {
        ResultSet tables = connection.getMetaData().getTables(null, null, "%", null);
        String table = tables.getString("TABLE_NAME");
        connection.prepareStatement("select count(*) from " + table); // finds: sql-injection
        StringBuilder quoted = new StringBuilder("select count(*) from ");
        quote(quoted, table);
        connection.prepareStatement(quoted.toString()); // safe: sql-injection
    }
}
