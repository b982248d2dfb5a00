import express from "express";

abstract class Base {
  constructor(protected readonly code: string) {}

  get wrapped() {
    return `(${this.code})`;
  }

  run() {
    eval(this.wrapped); // finds: code-injection
  }
}

class Job extends Base {
  #fixed = "1";

  constructor(code: string) {
    super(code);
  }

  run() {
    eval(this.#fixed); // safe: code-injection
    super.run();
  }

  static of(code: string) {
    return new this(code);
  }
}

class Controller {
  show = (a: any) => Job.of(a.query.code).run();

  list(a: any) {
    this.evaluate(a.query.code);
  }

  private evaluate(code: string) {
    eval(code); // finds: code-injection
  }
}

const controller = new Controller();
express().get("/show", controller.show).get("/list", controller.list.bind(controller));

export class Keyed {
  [Symbol.toStringTag] = "Keyed";
}
