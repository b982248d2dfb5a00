import os

from Crypto.Cipher import AES
from cryptography.fernet import Fernet
from flask import Flask

app = Flask(__name__)


class Config:
    SECRET_KEY = "secret"  # finds: hardcoded-credential
    JWT_SECRET = os.getenv("JWT_SECRET", "jwt-secret")  # finds: hardcoded-credential
    MAIL_PASSWORD = os.getenv("MAIL_PASSWORD", "")  # safe: hardcoded-credential
    SQLALCHEMY_DATABASE_URI = "postgresql://shop:lemon77@db/shop"  # finds: hardcoded-credential
    CACHE_URI = "redis://cache:6379/0"  # safe: hardcoded-credential
    ADMIN_PASSWORD = "password"  # finds: hardcoded-credential
    PASSWORD = "password"  # safe: hardcoded-credential
    SALT_LENGTH = "16"  # safe: hardcoded-credential
    STRIPE_KEY = "rk4f9a0c7be21d45f8a3c6e1"  # finds: hardcoded-credential
    SORT_KEY = "created_at"  # safe: hardcoded-credential


DATABASES = {
    "default": {
        "USER": "shop",
        "PASSWORD": "plum-tree-9",  # finds: hardcoded-credential
    },
}
BROKER = {
    "host": os.getenv("BROKER_HOST", "broker"),
    "passwd": os.getenv("BROKER_PASSWORD", "guest42"),  # finds: hardcoded-credential
}
app.config.update(SECRET_KEY="d3v-k3y")  # finds: hardcoded-credential
app.config.setdefault("JWT_SECRET_KEY", "s1gn-m3")  # finds: hardcoded-credential
app.config.setdefault("JWT_ALGORITHM", "HS256")  # safe: hardcoded-credential


def log_in(user, password="hunter22"):  # finds: hardcoded-credential
    return user, password


def log_in_again(user, password=""):  # safe: hardcoded-credential
    return user, password


def seal(text):
    return AES.new(b"sixteen byte key", AES.MODE_GCM).encrypt(text)  # finds: hardcoded-credential


def wrap(text):
    return Fernet(b"q3J0b2Zmc2V0LWtleS1mb3ItdGhlLXNob3AtMDAwMDA=").encrypt(text)  # finds: hardcoded-credential


def read_option(options):
    client_secret = options.get("auth", "oauth_client_secret")  # safe: hardcoded-credential
    return client_secret
