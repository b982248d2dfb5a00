"""A client for each kind of application."""

from __future__ import annotations

import asyncio
import glob
import importlib
import io
import os
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import unquote
from wsgiref.util import setup_testing_defaults

from .clients import Client, cgi_headers
from .databases import make_tables, project_values
from .loading import application_in, load, module_name
from .stand_ins import replace
from .watch import Reply, Watch


def library(name: str) -> Any:
    return importlib.import_module(name)


def is_a(value: object, *names: str) -> bool:
    """By the names of a package and a class, such as `flask.Flask`, so that nothing need be imported."""
    return any(f"{cls.__module__}".partition(".")[0] + f".{cls.__name__}" in names for cls in type(value).__mro__)


def make_project_tables(root: str) -> None:
    values = list(project_values(root))
    models = [vars(value).get("metadata") for value in values if issubclass(type(value), type)]
    for engine in (value for value in values if is_a(value, "sqlalchemy.Engine")):
        for metadata in {each for each in (*values, *models) if is_a(each, "sqlalchemy.MetaData")}:
            with suppress(Exception):
                make_tables(metadata, engine)


class FlaskClient(Client):
    def __init__(self, watch: Watch, path: str, name: str) -> None:
        super().__init__(watch)
        self.app = app = application_in(path, name)
        if is_a(app, "flask.Blueprint"):
            self.app = library("flask").Flask(app.import_name)
            self.app.register_blueprint(app)
        elif is_a(app, "builtins.function"):  # it reads the request, and no route is known to call it
            self.app = library("flask").Flask(app.__module__)
            self.app.add_url_rule(f"/{name}", name, lambda: str(app() or ""), methods=["GET", "POST"])
        elif not is_a(app, "flask.Flask"):
            self.app = app.app  # Connexion
        self.app.secret_key = self.app.secret_key or "test"
        self.app.config.update(WTF_CSRF_ENABLED=False, PROPAGATE_EXCEPTIONS=False, PRESERVE_CONTEXT_ON_EXCEPTION=False)
        with suppress(Exception), self.app.app_context():
            database = self.app.extensions["sqlalchemy"]
            database = getattr(database, "db", database)
            make_tables(database.metadata, database.engine)
        make_project_tables(watch.root)
        self._client = self.app.test_client(use_cookies=False)

    def exchange(self, method: str, url: str, headers: dict[str, str], body: bytes) -> Reply:
        host = self.app.config["SERVER_NAME"] or "localhost"
        response = self._client.open(url, f"https://{host}", method=method, headers=headers, data=body)
        return Reply(response.status_code, list(response.headers), response.get_data().decode(errors="replace"))

    def sign_in(self, session: Mapping[str, object]) -> None:
        with self.app.test_request_context() as context:
            context.session.update({"_user_id": "1", "_fresh": True, **session})
            response = self.app.response_class()
            self.app.session_interface.save_session(self.app, context.session, response)
        self._remember(Reply(200, list(response.headers), ""))


class DjangoClient(Client):
    def __init__(self, watch: Watch, settings: str = "", urls: str = "", view: str = "") -> None:
        """With no settings module it serves `urls` alone, or the one `view` in that module."""
        super().__init__(watch)
        conf = library("django.conf").settings
        if settings:
            os.environ["DJANGO_SETTINGS_MODULE"] = module_name(settings)
        else:
            folders = [os.path.abspath(folder) for folder in glob.glob("**/templates", recursive=True)]
            own = module_name(urls).rpartition(".")[0]
            apps = [f"django.contrib.{name}" for name in ("auth", "contenttypes", "sessions")]
            parts = ("sessions.middleware.Session", "auth.middleware.Authentication")
            conf.configure(
                SECRET_KEY="test",
                ROOT_URLCONF=module_name(urls),
                INSTALLED_APPS=[*apps, own] if own else apps,
                MIDDLEWARE=[f"django.contrib.{part}Middleware" for part in parts],
                TEMPLATES=[{"BACKEND": "django.template.backends.django.DjangoTemplates", "DIRS": folders}],
            )
        databases = {
            name: {"ENGINE": "django.db.backends.sqlite3", "NAME": f"scratch-{name}.db"}
            for name in conf.DATABASES or ["default"]
        }
        replace(conf, DATABASES=databases, ALLOWED_HOSTS=["*"], DEBUG=False, ADMINS=[])
        replace(conf, EMAIL_BACKEND="django.core.mail.backends.dummy.EmailBackend")
        library("django").setup()
        if not settings:  # its models belong to no application
            found, apps = library("django.apps").apps.get_containing_app_config, library("django.apps").apps
            replace(apps, get_containing_app_config=lambda name: found(name) or apps.get_app_config("auth"))
        if view:
            handler = getattr(load(urls), view)
            if hasattr(handler, "get_extra_actions"):
                (router := library("rest_framework.routers").SimpleRouter()).register("items", handler, "item")
                replace(load(urls), urlpatterns=router.urls)
            else:
                handler = handler.as_view() if hasattr(handler, "as_view") else handler
                replace(load(urls), urlpatterns=[library("django.urls").path("", handler)])
        library(conf.ROOT_URLCONF)
        connection = library("django.db").connection
        for model in library("django.apps").apps.get_models():
            with suppress(Exception), connection.schema_editor() as editor:
                editor.create_model(model)
        for model in library("django.apps").apps.get_models():
            with suppress(Exception):  # one row, for the views that look one up
                if not model.__module__.startswith("django."):
                    add_row(model)
        self._client = library("django.test").Client(raise_request_exception=False)

    def exchange(self, method: str, url: str, headers: dict[str, str], body: bytes) -> Reply:
        self._client.cookies.clear()
        response = self._client.generic(method, url, body, secure=True, **cgi_headers(headers))
        content = b"".join(response.streaming_content) if response.streaming else response.content
        cookies = [("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values()]
        return Reply(response.status_code, [*response.items(), *cookies], content.decode(errors="replace"))

    def sign_in(self, session: Mapping[str, object]) -> None:
        users = library("django.contrib.auth").get_user_model()
        user = users._default_manager.get_or_create(**{users.USERNAME_FIELD: "tester"})[0]
        replace(user, is_staff=True, is_superuser=True)
        user.save()
        self._client.force_login(user)
        stored = self._client.session
        stored.update(session)
        stored.save()
        self.cookies[library("django.conf").settings.SESSION_COOKIE_NAME] = stored.session_key


def add_row(model: Any, depth: int = 0) -> Any:
    def value(field: Any) -> Any:
        if field.is_relation:
            return add_row(field.related_model, depth + 1)
        return "2024-01-01" if "Date" in field.get_internal_type() else "1"

    fields = (field for field in model._meta.concrete_fields if not (field.has_default() or field.null))
    rows = model._default_manager
    return rows.first() or (depth < 4 and rows.create(**{field.name: value(field) for field in fields}))


class AsgiClient(Client):
    """FastAPI and Starlette. Their test client needs httpx, so without it the application is called directly."""

    def __init__(self, watch: Watch, path: str, name: str) -> None:
        super().__init__(watch)
        self.app = app = application_in(path, name)
        if is_a(app, "fastapi.APIRouter"):
            self.app = library("fastapi").FastAPI()
            self.app.include_router(app)
        self._client = None
        with suppress(ImportError, RuntimeError, TypeError):
            self._client = library("starlette.testclient").TestClient(self.app, raise_server_exceptions=False)
        if self._client:
            watch.start()  # its thread must be watched from its start
            with suppress(Exception):
                self._client.__enter__()
        make_project_tables(watch.root)

    def exchange(self, method: str, url: str, headers: dict[str, str], body: bytes) -> Reply:
        if not self._client:
            return asyncio.run(self._call(method, url, headers, body))
        self._client.cookies.clear()
        response = self._client.request(method, url, headers=headers, content=body, follow_redirects=False)
        return Reply(response.status_code, response.headers.multi_items(), response.text)

    async def _call(self, method: str, url: str, headers: dict[str, str], body: bytes) -> Reply:
        path, _, query = url.partition("?")
        scope = {"type": "http", "method": method, "path": unquote(path), "query_string": query.encode()}
        lines = [(name.lower().encode(), value.encode()) for name, value in {"host": "localhost", **headers}.items()]
        inbox: asyncio.Queue[Any] = asyncio.Queue()
        inbox.put_nowait({"type": "http.request", "body": body})
        sent: list[Any] = []

        async def send(message: Any) -> None:
            sent.append(message)

        with suppress(Exception):
            await self.app({**scope, "headers": lines, "client": ("127.0.0.1", 1)}, inbox.get, send)
        text = b"".join(message.get("body", b"") for message in sent).decode(errors="replace")
        return Reply(sent[0]["status"], [(name.decode(), value.decode()) for name, value in sent[0]["headers"]], text)


class WsgiClient(Client):
    """Bottle, Falcon, Pyramid and plain WSGI."""

    def __init__(self, watch: Watch, path: str, name: str) -> None:
        super().__init__(watch)
        self.app = application_in(path, name)
        make_project_tables(watch.root)

    def exchange(self, method: str, url: str, headers: dict[str, str], body: bytes) -> Reply:
        path, _, query = url.partition("?")
        environ = {"REQUEST_METHOD": method, "PATH_INFO": unquote(path), "QUERY_STRING": query, **cgi_headers(headers)}
        environ.update({"CONTENT_LENGTH": str(len(body)), "wsgi.input": io.BytesIO(body)})
        setup_testing_defaults(environ)
        head: list[Any] = []
        content = b"".join(self.app(environ, lambda *arguments: head.extend(arguments)))
        return Reply(int(head[0][:3]), head[1], content.decode(errors="replace"))
