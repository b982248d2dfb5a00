# threat-model: library
import os
from dataclasses import dataclass


@dataclass
class Job:
    name: str
    priority: int

    def submit(self):
        os.system("qsub " + self.name)  # finds: command-injection
        os.system(f"qalter -p {self.priority}")  # safe: command-injection


class Transaction:
    def __init__(self, connection):
        self.connection = connection

    def mark(self, name):
        self.connection.execute(f"SAVEPOINT {name}")  # finds: sql-injection

    def columns(self, table):
        self.connection.execute(f"PRAGMA table_info({table})")  # finds: sql-injection

    def hint(self, tool):
        self.connection.execute(f"use {tool} here")  # safe: sql-injection


def index(folder):
    open(os.path.join(folder, "index.json"))  # safe: path-traversal
    open(f"{folder}/index.json")  # safe: path-traversal


def entry(folder, key):
    return open(os.path.join(folder, key))  # finds: path-traversal


def entry_inside(folder, key):
    path = os.path.realpath(os.path.join(folder, key))
    if not path.startswith(os.path.realpath(folder) + os.sep):
        raise KeyError(key)
    return open(path)  # safe: path-traversal
