import pytest

from llm.servers import in_turn
from llm.shop import NOTHING, SHOP, cite, only, scan
from vulnagent.fusion.redaction import Redactor

KEY_LINE = "MIIEvQIBADANBgkqhkiG9w0BAQEFAASC"


@pytest.mark.parametrize(
    "code",
    [
        'DB_PASSWORD = "@"',
        "password: str = b'@'",
        'connect(user="shop", passwd="@")',
        '{"api_key": "@"}',
        'app.config["SECRET_KEY"] = (\n    "@"\n)',
        'os.environ.get("SECRET_KEY", "@")',
        'os.getenv("API_TOKEN") or "@"',
        'if form["password"] == "@":',
        'if "@" != user.password:',
        'URL = "postgres://shop:@@db/shop"',
        '"host=db password=@"',
        'headers = {"Authorization": "Bearer @"}',
        '#define ADMIN_PASSWORD "@"',
        'static const char secret[] = "@";',
        'strcmp(password, "@") == 0',
        "# the old one: password = '@'",
        '<input name="x" data-api-key="@">',
        'token = "@"',
    ],
)
def test_a_value_that_its_name_or_place_marks_is_hidden(code):
    secret = "plum-7Qx-41zr"
    assert Redactor([])(code.replace("@", secret, 1)) == code.replace("@", "*" * len(secret), 1)


@pytest.mark.parametrize(
    ("code", "secret"),
    [
        ('use("@")', "AKIA" + "Q7" * 8),
        ('use("@")', "9f86d081884c7d659a2feaa0c55ad015"),
        ("# was @", "ghp_" + "a1" * 18),
        ('KEY = """-----BEGIN RSA PRIVATE KEY-----\n@\n-----END RSA PRIVATE KEY-----"""', KEY_LINE),
        ('("-----BEGIN PRIVATE KEY-----\\n"\n "@\\n")', KEY_LINE),
    ],
)
def test_so_is_one_that_its_form_marks(code, secret):
    assert Redactor([])(code.replace("@", secret)) == code.replace("@", "*" * len(secret))


@pytest.mark.parametrize(
    "code",
    [
        'password = request.form["password"]',
        'password = data.get("password", "")',
        'return {"password": user.password, "token": token}',
        "query = f\"SELECT * FROM users WHERE password='{password}'\"",
        'sorted(rows, key="created_at_or_updated_at")',
        'hashlib.md5(password.encode("utf-8"))',
    ],
)
def test_code_about_passwords_stays_readable_even_if_one_is_password(code):
    mask = Redactor(["password"])
    assert mask(code) == code and mask('login("root", "password")') == 'login("root", "********")'


def test_no_way_into_a_prompt_carries_a_secret(write, serve):
    """Not the context, not code that is asked for, and not when the rule is off or the file is not the target."""
    secrets = {"by_use": "velvet otter", "unreached": "quince-19-kite", "tested": "fig-77-harp"}
    write("app.py", SHOP)
    write(
        "ledger.py",
        """
        import jwt

        SEAL = "{by_use}"


        def move(receiver, amount):
            return jwt.encode({{"to": receiver}}, SEAL)


        def unused():
            smtp_password = "{unreached}"
            return smtp_password


        def banner():
            return "try {unreached}"
        """.format(**secrets),
    )
    write("tests/test_app.py", "def test_login():\n    log_in(password='{tested}')\n".format(**secrets))
    server = serve(in_turn(NOTHING | {"need": [{"name": name} for name in ("SEAL", "unused", "banner", "test_login")]}))
    scan(server, function="app.py:transfer", disable=["hardcoded-credential"], llm={"comments": True})
    assert all(code in str(server.heard) for code in ("SEAL = ", "smtp_password = ", "def banner", "log_in("))
    assert not [secret for secret in secrets.values() if secret in str(server.heard)]


def test_a_secret_that_only_the_model_finds_is_masked_in_the_report(write, serve):
    code = SHOP.replace('    return "done"', '    return unlock("open sesame")').replace("app.secret_key", "title")
    write("app.py", code)
    flaw = {"rule": "hardcoded-credential", "explanation": "It is `open sesame`.", **cite("return unlock(", code)}
    assert "sesame" not in str(only(scan(serve(in_turn(NOTHING | {"findings": [flaw]}))), "hardcoded-credential"))


def test_secrets_in_c_are_hidden_too(write, serve):
    write("keys.h", '#define DB_PASSWORD "plum tart 7"\n')
    write(
        "login.c",
        """
        #include <string.h>
        #include "keys.h"
        int log_in(const char *password) { return !strcmp(password, DB_PASSWORD) || !strcmp(password, "fig-77"); }
        """,
    )
    server = serve(in_turn(NOTHING))
    scan(server, llm={"exhaustive": True})
    assert "#define DB_PASSWORD" in str(server.heard) and "int log_in" in str(server.heard)
    assert "plum" not in str(server.heard) and "fig-77" not in str(server.heard)
