"""The code that runs in the sandbox, and that the printed tests are made of.

It runs on the user's interpreter: Python 3.8 or newer, with the standard library alone. A printed test is these
modules' definitions in one file, so they import each other only as `from .module import name`, and no two of them
define the same name.
"""
