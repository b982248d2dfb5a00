import { Controller, Get, Inject, Query } from "@nestjs/common";
import { exec } from "child_process";

interface Runner {
  run(line: string): void;
}

export class Shell implements Runner {
  run(line: string) {
    exec(line); // finds: command-injection
  }
}

export class Unrelated {
  run(line: string) {
    exec(line); // safe: command-injection
  }
}

@Controller()
export class Jobs {
  constructor(@Inject("runner") private runner: Runner) {}

  @Get()
  start(@Query("line") line: string) {
    this.runner.run(line);
  }
}
