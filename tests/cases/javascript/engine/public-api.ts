// threat-model: library
import { execSync } from "child_process";

function helper(command: string) {
  execSync(command); // safe: command-injection
}

export class Shell {
  run(command: string) {
    execSync(command); // finds: command-injection
  }

  private inner(command: string) {
    execSync(command); // safe: command-injection
  }
}

export function factory() {
  helper("uptime");
  return (command: string) => execSync(command); // finds: command-injection
}
