"""Pictures of books and their authors."""

import hashlib
import re
from io import BytesIO
from pathlib import Path
from urllib.parse import quote

import requests

COVERS = Path("/srv/bookshop/covers")
CACHE = Path("/var/cache/bookshop")


def is_isbn(text):
    return re.fullmatch(r"[0-9]{13}", text) is not None


def uploaded(isbn):
    return COVERS / f"{isbn}.jpg"


def portrait(author):
    url = f"https://images.example.com/authors/{quote(author, safe='')}.jpg"
    cache_key = hashlib.md5(url.encode()).hexdigest()
    cached = CACHE / f"{cache_key}.jpg"
    try:
        return BytesIO(cached.read_bytes())
    except FileNotFoundError:
        reply = requests.get(url, timeout=5)
        reply.raise_for_status()
        cached.write_bytes(reply.content)
        return BytesIO(reply.content)
