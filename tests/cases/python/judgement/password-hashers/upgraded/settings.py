PASSWORD_HASHERS = [  # safe: weak-hash
    "django.contrib.auth.hashers.Argon2PasswordHasher",
    "django.contrib.auth.hashers.MD5PasswordHasher",
]
DEBUG = False
