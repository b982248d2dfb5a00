ACCOUNT = {"Login": "operator", "Password": "Kennwort"}  # finds: hardcoded-credential
PAGES = {"/password": "accounts:edit2"}  # safe: hardcoded-credential
AUTH_USER_KEY = "user"  # safe: hardcoded-credential
