import threading

from flask import Flask

app = Flask(__name__)
lock = threading.Lock()
sold = 0
returned = 0


@app.post("/sell")
def sell():
    global sold
    sold += 1  # finds: unlocked-update
    return "ok"


@app.post("/take-back")
def take_back():
    global returned
    with lock:
        returned += 1  # safe: unlocked-update
    return "ok"


class Meter:
    def __init__(self):
        self.lock = threading.Lock()
        self.total = 0  # safe: unlocked-update

    def add(self, amount):
        with self.lock:
            self.total += amount  # safe: unlocked-update

    def subtract(self, amount):
        self.total -= amount  # finds: unlocked-update


def measure():
    meter = Meter()
    threading.Thread(target=meter.add, args=(2,)).start()
    threading.Thread(target=meter.subtract, args=(1,)).start()
