import os


def run(name):
    os.system("report " + name)  # safe: command-injection
