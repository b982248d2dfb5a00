import secrets

from flask import Flask, make_response

app = Flask(__name__)
app.config["SESSION_COOKIE_HTTPONLY"] = False  # finds: cookie-not-httponly
app.config["SESSION_COOKIE_HTTPONLY"] = True  # safe: cookie-not-httponly


@app.post("/enter")
def enter():
    response = make_response("ok")
    response.set_cookie("sid", secrets.token_hex(), secure=True)  # finds: cookie-not-httponly
    response.set_cookie("sid", secrets.token_hex(), secure=True, httponly=False)  # finds: cookie-not-httponly
    response.set_cookie("sid", secrets.token_hex(), secure=True, httponly=True)  # safe: cookie-not-httponly
    response.set_cookie("sid", secrets.token_hex())  # finds: cookie-not-httponly, cookie-not-secure
    return response
