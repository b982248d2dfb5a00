import hashlib
import hmac

cache = {}


def hash_password(password):
    return hashlib.md5(password.encode()).hexdigest()  # finds: weak-hash


def sign(secret, message):
    signature = hashlib.sha1(secret + message).hexdigest()  # finds: weak-hash
    return signature


def sign_with_hmac(secret, message):
    signature = hmac.new(secret, message, hashlib.sha256).hexdigest()  # safe: weak-hash
    return signature


def summarise(data):
    return hashlib.new("md5", data).digest()  # finds: weak-hash


def summarise_sha2(data):
    return hashlib.new("sha256", data).digest()  # safe: weak-hash


def bucket(data):
    return hashlib.md5(data, usedforsecurity=False).digest()  # safe: weak-hash


def lookup(url):
    cache_key = hashlib.md5(url.encode()).hexdigest()  # safe: weak-hash
    return cache.get(cache_key)


def tag(response, body):
    response.headers["ETag"] = hashlib.sha1(body).hexdigest()  # safe: weak-hash
