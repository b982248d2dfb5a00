export enum Mode {
  Quiet = "quiet",
  Loud = "loud",
}

export function inMode(mode: Mode, code: string) {
  if (mode === Mode.Loud) eval(code); // safe: code-injection
  else eval(code); // finds: code-injection
}
