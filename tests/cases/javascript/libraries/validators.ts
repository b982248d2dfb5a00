import { Controller, Get, Query } from "@nestjs/common";
import { exec } from "child_process";
import { IsInt, IsString } from "class-validator";
import Joi from "joi";
import { z } from "zod";

class Search {
  @IsInt() limit: number;
  @IsString() text: string;
}

@Controller()
export class Searches {
  @Get("declared")
  declared(@Query() search: Search) {
    exec(`head -n ${search.limit}`); // safe: command-injection
    exec(`grep ${search.text}`); // finds: command-injection
  }

  @Get("parsed")
  parsed(@Query() query) {
    const { data } = z.object({ limit: z.number().max(9), text: z.string() }).safeParse(query);
    exec(`head -n ${data.limit}`); // safe: command-injection
    exec(`grep ${data.text}`); // finds: command-injection
    const { value } = Joi.object({ word: Joi.string().alphanum().required() }).validate(query);
    exec(`grep ${value.word}`); // safe: command-injection
  }
}
