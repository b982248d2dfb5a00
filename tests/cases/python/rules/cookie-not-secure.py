import secrets

from django.http import HttpResponse
from flask import Flask, make_response

app = Flask(__name__)
app.config["SESSION_COOKIE_SECURE"] = False  # finds: cookie-not-secure
app.config["SESSION_COOKIE_SECURE"] = True  # safe: cookie-not-secure


@app.post("/enter")
def enter():
    response = make_response("ok")
    response.set_cookie("sid", secrets.token_hex(), httponly=True)  # finds: cookie-not-secure
    response.set_cookie("sid", secrets.token_hex(), httponly=True, secure=False)  # finds: cookie-not-secure
    response.set_cookie("sid", secrets.token_hex(), httponly=True, secure=True)  # safe: cookie-not-secure
    return response


def enter_with_django(request):
    response = HttpResponse("ok")
    response.set_cookie("sid", secrets.token_hex(), httponly=True, secure=False)  # finds: cookie-not-secure
    response.set_cookie("sid", secrets.token_hex(), httponly=True, secure=True)  # safe: cookie-not-secure
    return response
