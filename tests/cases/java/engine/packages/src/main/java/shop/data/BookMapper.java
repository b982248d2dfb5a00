package shop.data;

import java.util.List;
import org.apache.ibatis.annotations.*;

@Mapper
public interface BookMapper {
    List<Book> sorted(@Param("column") String order); // finds: sql-injection

    List<Book> titled(String title); // safe: sql-injection

    @Select("select * from books where shelf = '${shelf}'") // finds: sql-injection
    List<Book> shelved(String shelf);
}
