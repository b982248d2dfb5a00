"""Programs of the shapes that make an analysis blow up, of any size. Each has one flow from a request to a shell."""

from collections.abc import Callable

_HEAD = "import os\nfrom flask import Flask, request\n\napp = Flask(__name__)\n\n\n"
_FUNCTIONS_PER_FILE = 200


def _route(name: str, body: str) -> str:
    return f"@app.get('/{name}')\ndef {name}():\n    word = request.args['word']\n{body}    return 'ok'\n\n\n"


def _in_files(size: int, body: Callable[[str, int], str]) -> dict[str, str]:
    """Functions `step0` and so on, each given the name of the next. The first follows the last."""
    files = {"app.py": _HEAD + "import part0\n\n\n" + _route("start", "    part0.step0(word, 0)\n")}
    for number in range(size):
        part, following = number // _FUNCTIONS_PER_FILE, (number + 1) % size
        holder = following // _FUNCTIONS_PER_FILE
        imports = f"import os\nimport part{(part + 1) % -(-size // _FUNCTIONS_PER_FILE)}\n\n\n"
        callee = f"step{following}" if holder == part else f"part{holder}.step{following}"
        definition = f"def step{number}(word, depth):\n    text = word.strip()\n{body(callee, number)}\n\n"
        files[f"part{part}.py"] = files.get(f"part{part}.py", imports) + definition
    return files


def chain(size: int) -> dict[str, str]:
    def body(callee: str, number: int) -> str:
        return f"    return {callee}(text, depth)\n" if number < size - 1 else "    return os.system(text)\n"

    return _in_files(size, body)


def cycle(size: int) -> dict[str, str]:
    def body(callee: str, number: int) -> str:
        last = "os.system(text)" if number == size - 1 else "text"
        return f"    if len(text) > depth:\n        return {callee}(text, depth + 1)\n    return {last}\n"

    return _in_files(size, body)


def fan_in(size: int) -> dict[str, str]:
    files = {"shell.py": _HEAD + "def run(word):\n    os.system(word)\n"}
    for number in range(size):
        name = f"views{number // _FUNCTIONS_PER_FILE}.py"
        head = "from flask import request\nfrom shell import app, run\n\n\n"
        files[name] = files.get(name, head) + _route(f"view{number}", "    run(word)\n")
    return files


def one_function(size: int) -> dict[str, str]:
    steps = "".join(
        f"    if request.args.get('flag{n}'):\n        part{n} = word + 'a'\n    else:\n        part{n} = word\n"
        f"    word = part{n}\n"
        for n in range(size)
    )
    return {"app.py": _HEAD + _route("huge", steps + "    os.system(word)\n")}


def one_block(size: int) -> dict[str, str]:
    steps = "".join(
        f"    part{n} = word + 'a'\n    list{n} = [part{n}]\n    list{n}.append('b')\n    word = list{n}[0]\n"
        for n in range(size)
    )
    return {"app.py": _HEAD + _route("huge", steps + "    os.system(word)\n")}


SHAPES = {
    "call chain": chain,
    "wide fan-in": fan_in,
    "recursive cycle": cycle,
    "one function": one_function,
    "one block": one_block,
}
