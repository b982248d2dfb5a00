import { execSync } from "node:child_process";

export default function (command: string) {
  execSync(command); // finds: command-injection
}

function original(command: string) {
  execSync(command); // finds: command-injection
}

function unused(command: string) {
  execSync(command); // safe: command-injection
}

export { original as renamed, unused };
