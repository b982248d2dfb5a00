export const evaluate = (code: string): unknown => eval(code); // finds: code-injection
