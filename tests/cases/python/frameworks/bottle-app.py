import os

from bottle import Bottle, redirect, request, route, static_file, template

app = Bottle()


@route("/hello/<name>")
def hello(name):
    return f"<p>{name}</p>"  # finds: xss


@route("/greet/<name>")
def greet(name):
    return template("<p>{{name}}</p>", name=name)  # safe: xss


@app.post("/print/<copies:int>")
def print_file(copies):
    os.system(f"lp -n {copies}")  # safe: command-injection
    os.system("lp " + request.forms.get("file"))  # finds: command-injection
    redirect(request.query.next)  # finds: open-redirect


@app.get("/static/<name:path>")
def static(name):
    return static_file(name, root="/srv/www")  # safe: path-traversal
