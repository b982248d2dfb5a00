import os

SECRET_KEY = os.environ["SECRET_KEY"]
ROOT_URLCONF = "api.urls"
MIDDLEWARE = ["django.middleware.common.CommonMiddleware"]  # safe: csrf-off
