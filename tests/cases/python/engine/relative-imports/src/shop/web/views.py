import os

from flask import Flask
from shop.web.inputs import given

from .. import shell
from ..shell import run_fixed
from . import inputs

app = Flask(__name__)


@app.route("/run")
def run():
    shell.run(inputs.given())
    run_fixed(inputs.fixed())
    os.system(given())  # finds: command-injection
    return "ok"
