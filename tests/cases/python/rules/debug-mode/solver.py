DEBUG = True  # safe: debug-mode


def trace(step):
    if DEBUG:
        print(step)
