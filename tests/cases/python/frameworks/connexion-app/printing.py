import os
import shlex

import connexion


def show(queue):
    os.system("lpq -P " + queue)  # finds: command-injection
    os.system("lpq -P " + shlex.quote(queue))  # safe: command-injection
    return {}


def submit(queue, body):
    os.system("lp " + body["file"])  # finds: command-injection
    os.system("lp -U " + connexion.request.headers["X-User"])  # finds: command-injection
    return {}


def restart(service):
    os.system("systemctl restart " + service)  # safe: command-injection
