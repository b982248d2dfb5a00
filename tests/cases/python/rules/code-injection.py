import ast

from flask import Flask, request

app = Flask(__name__)
FORMULAS = {"double": "2 * x", "square": "x * x"}


@app.post("/calculate")
def calculate():
    formula = request.form["formula"]
    eval(formula)  # finds: code-injection
    eval(formula, {"__builtins__": {}})  # finds: code-injection
    ast.literal_eval(formula)  # safe: code-injection
    eval(FORMULAS[formula], {"x": 3})  # safe: code-injection
    return "ok"


@app.post("/assign")
def assign():
    value = request.form["value"]
    exec(f"limit = {value}")  # finds: code-injection
    exec(f"limit = {int(value)}")  # safe: code-injection
    exec("limit = value", {"value": value})  # safe: code-injection
    return "ok"


@app.post("/denied-words")
def denied_words():
    formula = request.form["formula"]
    if "import" not in formula:
        eval(formula)  # finds: code-injection
    if formula.isdecimal():
        eval(formula)  # safe: code-injection
    return "ok"
