import sqlite3

import psycopg2
from flask import Flask, request

app = Flask(__name__)


class Books:
    db = sqlite3.connect("shop.db")

    def find(self, title):
        self.db.execute(f"SELECT * FROM books WHERE title = '{title}'")  # finds: sql-injection
        self.db.execute("SELECT * FROM books WHERE title = ?", (title,))  # safe: sql-injection


class RareBooks(Books):
    def appraise(self, title):
        self.db.cursor().execute(f"SELECT price FROM books WHERE title = '{title}'")  # finds: sql-injection


class Pool:
    connection = None

    @classmethod
    def open(cls):
        cls.connection = psycopg2.connect("dbname=shop")


class Journal:
    def execute(self, line):
        return len(line)


class Notes:
    db = Journal()


Pool.open()


@app.route("/find")
def find():
    title = request.args["title"]
    Books().find(title)
    RareBooks().appraise(title)
    Books().db.execute(f"SELECT * FROM books WHERE title = '{title}'")  # finds: sql-injection
    Pool().connection.cursor().execute(f"SELECT * FROM books WHERE title = '{title}'")  # finds: sql-injection
    Notes().db.execute(f"SELECT * FROM books WHERE title = '{title}'")  # safe: sql-injection
    return "ok"
