from subprocess import *

from flask import *
from inputs import *

app = Flask(__name__)


@app.route("/run")
def run_tool():
    call(request.args["text"], shell=True)  # finds: command-injection
    call(given(), shell=True)  # finds: command-injection
    call(fixed(given()), shell=True)  # safe: command-injection
    return "ok"
