import os


def run(name):
    os.system("job " + name)  # finds: command-injection
