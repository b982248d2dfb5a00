ALLOW_SHELL = False
LEVEL = 3
PROGRAMS = ("date", "uptime")
