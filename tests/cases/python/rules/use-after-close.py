import sqlite3


def header():
    file = open("data.csv")
    file.readline()  # safe: use-after-close
    file.close()
    return file.readline()  # finds: use-after-close


def body():
    with open("data.csv") as file:
        file.readline()  # safe: use-after-close
    return file.read()  # finds: use-after-close


def reopened():
    file = open("data.csv")
    file.close()
    file = open("other.csv")
    return file.read()  # safe: use-after-close


def count():
    db = sqlite3.connect("shop.db")
    db.close()
    return db.execute("SELECT count(*) FROM items")  # finds: use-after-close


def count_after_transaction():
    with sqlite3.connect("shop.db") as db:
        db.execute("DELETE FROM items")
    return db.execute("SELECT count(*) FROM items")  # safe: use-after-close


def closed_on_the_way_out(skip):
    file = open("data.csv")
    if skip:
        file.close()
        return ""
    return file.read()  # safe: use-after-close
