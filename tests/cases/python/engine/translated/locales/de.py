WORDS = {"Login": "Anmelden", "Password": "Kennwort"}  # safe: hardcoded-credential
