import shlex


def trimmed(text):
    return text.strip()


def quoted(text):
    return shlex.quote(text)
