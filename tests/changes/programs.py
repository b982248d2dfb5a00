"""Small programs for the tests to change."""

HEAD = "import os\nfrom flask import Flask, abort, request\n\nimport tools\n\napp = Flask(__name__)\n"

TOOLS = """\
import os
import re
import shlex

NAME = re.compile(r"[a-z]+")


def run(word):
    os.system("ls " + word)


def clean(word):
    return shlex.quote(word)


def is_name(word):
    return NAME.fullmatch(word) is not None
"""


def route(name, *lines):
    body = "".join(f"    {line}\n" for line in lines)
    return f'\n\n@app.route("/{name}")\ndef {name}():\n{body}    return "ok"\n'


READ = 'word = request.args["q"]'
SINK = 'os.system("echo " + word)'
FLAWED = route("flawed", READ, SINK)
HARMLESS = route("harmless", READ, "print(word)")
NEW_FLAW = [("command-injection", "app.py", SINK)]

COPY = """\
#include <stdlib.h>
#include <string.h>

void keep(const char *name) {
    char copy[16];
    if (strlen(name) >= sizeof copy)
        return;
    strcpy(copy, name);
}

int main(int argc, char **argv) {
    if (argc > 1)
        keep(argv[1]);
    return 0;
}
"""
C_GUARD = "    if (strlen(name) >= sizeof copy)\n        return;\n"
