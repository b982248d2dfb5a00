PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # finds: weak-hash
DEBUG = False
