package shop.web;

import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.JdbcTemplate;

abstract class BaseController {
    protected static final String PURGE = "delete from books where title = ";

    @Autowired protected JdbcTemplate jdbc;

    protected String quoted(String text) {
        return "'" + text + "'";
    }
}
