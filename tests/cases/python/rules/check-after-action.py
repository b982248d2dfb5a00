import os
import shutil

from flask import Flask, abort, session
from flask_login import current_user, login_required

app = Flask(__name__)


@app.post("/purge")
@login_required
def purge():
    shutil.rmtree("/srv/exports")  # finds: check-after-action
    if not current_user.is_admin:
        abort(403)
    return "ok"


@app.post("/purge-checked")
@login_required
def purge_checked():
    if not current_user.is_admin:
        abort(403)
    shutil.rmtree("/srv/exports")  # safe: check-after-action
    return "ok"


@app.post("/reset")
@login_required
def reset():
    os.remove("/srv/state.json")  # finds: check-after-action
    if session.get("role") != "admin":
        return "forbidden", 403
    return "ok"


@app.post("/reset-checked")
@login_required
def reset_checked():
    if session.get("role") != "admin":
        return "forbidden", 403
    os.remove("/srv/state.json")  # safe: check-after-action
    return "ok"
