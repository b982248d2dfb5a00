import express, { type Request, type Response } from "express";
import shell, { renamed } from "@tools/shell";
import * as tools from "tools";
import { Mode } from "./tools/mode.js";

const app = express();

app.get("/", async (req: Request, res: Response) => {
  shell(req.query.a as string);
  renamed(<string>req.query.b!);
  tools.evaluate(req.query.c);
  tools.shell.unused("uptime");
  (await import("./tools/mode")).inMode(Mode.Quiet, req.query.d);
});
