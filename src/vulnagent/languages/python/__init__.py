"""The Python front end."""

SUFFIXES = (".py", ".pyw", ".wsgi", ".ipynb")
