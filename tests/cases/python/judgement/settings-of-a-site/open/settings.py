import os

SECRET_KEY = os.environ["SECRET_KEY"]
ROOT_URLCONF = "open.urls"
MIDDLEWARE = [  # finds: csrf-off
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]
