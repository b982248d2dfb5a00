import { Body, Controller, Get, Injectable, Param, ParseIntPipe, Post, Req, Res } from "@nestjs/common";
import { InjectRepository } from "@nestjs/typeorm";
import { Repository } from "typeorm";

class Book {}

class Search {
  title: string;
}

@Injectable()
export class Books {
  constructor(@InjectRepository(Book) private readonly books: Repository<Book>) {}

  named(title: string) {
    this.books.createQueryBuilder().where("title = :title", { title }); // safe: sql-injection
    return this.books.createQueryBuilder().where(`title = '${title}'`).getMany(); // finds: sql-injection
  }

  ofYear(year: number) {
    return this.books.query(`SELECT * FROM books WHERE year = ${year}`); // safe: sql-injection
  }
}

@Controller("books")
export class BooksController {
  constructor(private readonly service: Books) {}

  @Post()
  search(@Body() search: Search) {
    return this.service.named(search.title);
  }

  @Get(":year")
  year(@Param("year", ParseIntPipe) year: number) {
    return this.service.ofYear(year);
  }

  @Get("next")
  next(@Req() incoming, @Res() outgoing) {
    outgoing.redirect(incoming.query.next); // finds: open-redirect
  }
}
