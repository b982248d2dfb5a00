"""Queries on the table of books."""

import sqlite3
from contextlib import closing

SORTABLE = ("title", "author", "price")


def connect():
    return closing(sqlite3.connect("bookshop.db"))


def search(title):
    query = f"SELECT title, author FROM books WHERE title LIKE '%{title}%'"
    with connect() as db:
        return db.execute(query).fetchall()


def shelf(genre, order):
    query = f"SELECT title, author FROM books WHERE genre = ? ORDER BY {sort_column(order)}"
    with connect() as db:
        return db.execute(query, (genre,)).fetchall()


def sort_column(name):
    if name not in SORTABLE:
        raise ValueError("cannot sort by that column")
    return name
