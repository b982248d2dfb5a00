from flask import Flask

from .tools import bp


def create_app():
    application = Flask(__name__)
    application.register_blueprint(bp, url_prefix="/tools")
    return application
