import os
import shlex

from flask import Flask, request

app = Flask(__name__)


def run_all(a, b, c, d, e, f, g, h, i, j, k, last):
    os.system(f"{a} {b} {c} {d} {e} {f} {g} {h} {i} {j} {k}")  # safe: command-injection
    os.system(f"{a} {b} {c} {d} {e} {f} {g} {h} {i} {j} {k} {last}")  # finds: command-injection


@app.route("/many-parameters")
def many_parameters():
    tool = request.args["tool"]
    q = shlex.quote(request.args["quoted"])
    run_all(q, q, q, q, q, q, q, q, q, q, q, tool)
    return "ok"


class Form:
    def __init__(self, given):
        self.a = shlex.quote(given["a"])
        self.b = shlex.quote(given["b"])
        self.c = shlex.quote(given["c"])
        self.d = shlex.quote(given["d"])
        self.e = shlex.quote(given["e"])
        self.f = shlex.quote(given["f"])
        self.g = shlex.quote(given["g"])
        self.h = shlex.quote(given["h"])
        self.i = shlex.quote(given["i"])
        self.j = shlex.quote(given["j"])
        self.k = shlex.quote(given["k"])
        self.last = given["last"]


def submit(form):
    os.system(form.k)  # safe: command-injection
    os.system(form.last)  # finds: command-injection


@app.route("/many-fields")
def many_fields():
    submit(Form(request.args))
    return "ok"


@app.route("/checked-after-joining")
def checked_after_joining():
    tool = request.args["tool"]
    a, b, c, d, e = request.args["a"], request.args["b"], request.args["c"], request.args["d"], request.args["e"]
    command = f"{a} {b} {c} {d} {e} {tool}"
    if a.isalnum() and b.isalnum() and c.isalnum() and d.isalnum() and e.isalnum():
        os.system(command)  # misses: command-injection
    return "ok"
