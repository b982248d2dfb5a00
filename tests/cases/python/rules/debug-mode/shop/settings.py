DEBUG = True  # finds: debug-mode
INSTALLED_APPS = ["django.contrib.auth"]
ROOT_URLCONF = "shop.urls"
