"""Whatever calls these lies outside the tree, and they never name the request themselves."""

import os

import reading
from reading import Choices


def command():
    return "nice " + reading.tool()


def run():
    os.system(command())  # finds: command-injection
    os.system(reading.fixed_tool())  # safe: command-injection


def run_chosen():
    os.system(Choices().tool())  # finds: command-injection
