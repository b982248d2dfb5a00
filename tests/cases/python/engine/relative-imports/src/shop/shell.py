import os


def run(command):
    os.system(command)  # finds: command-injection


def run_fixed(command):
    os.system(command)  # safe: command-injection
