from jinja2 import Environment, FileSystemLoader, select_autoescape

loader = FileSystemLoader("templates")


def pages():
    Environment(loader=loader, autoescape=False).get_template("page.html")  # finds: autoescape-off
    Environment(loader=loader).get_template("page.html")  # finds: autoescape-off
    Environment(loader=loader, autoescape=True).get_template("page.html")  # safe: autoescape-off
    Environment(loader=loader, autoescape=select_autoescape()).get_template("page.html")  # safe: autoescape-off
