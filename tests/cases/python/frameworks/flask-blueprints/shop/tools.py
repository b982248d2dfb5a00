import os

from flask import Blueprint
from flask.views import MethodView

bp = Blueprint("tools", __name__)


@bp.get("/<name>/<int:count>/<uuid:job>/<path:rest>")
def converters(name, count, job, rest):
    os.system(f"echo {name}")  # finds: command-injection
    os.system(f"echo {count}")  # safe: command-injection
    os.system(f"echo {job}")  # safe: command-injection
    os.system(f"echo {rest}")  # finds: command-injection
    return "ok"


class Printer(MethodView):
    def get(self, queue):
        os.system("lpq -P " + queue)  # finds: command-injection
        return "ok"

    def post(self, queue):
        return f"<p>Sent to {queue}</p>"  # finds: xss


def trace(host):
    os.system("traceroute " + host)  # finds: command-injection
    return "ok"


bp.add_url_rule("/printers/<queue>", view_func=Printer.as_view("printer"))
bp.add_url_rule("/trace/<host>", "trace", trace)
