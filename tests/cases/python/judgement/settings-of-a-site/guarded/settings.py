import os

SECRET_KEY = os.environ["SECRET_KEY"]
ROOT_URLCONF = "guarded.urls"
MIDDLEWARE = [  # safe: csrf-off
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
]
