from flask import Flask
from flask_wtf import CSRFProtect

app = Flask(__name__)
CSRFProtect(app)
app.config["WTF_CSRF_ENABLED"] = False  # finds: csrf-off
app.config["WTF_CSRF_ENABLED"] = True  # safe: csrf-off
