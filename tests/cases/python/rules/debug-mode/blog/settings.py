import os

DEBUG = os.environ.get("DEBUG") == "1"  # safe: debug-mode
INSTALLED_APPS = ["django.contrib.auth"]
ROOT_URLCONF = "blog.urls"
