"""Small applications of several files. A flaw's function is named `flawed_*`, and a filtered twin's `held_*`."""

SHOP = {
    "wsgi.py": """
        from shop import create_app

        application = create_app()
    """,
    "shop/__init__.py": """
        from flask import Flask

        from .views import pages


        def create_app():
            app = Flask(__name__)
            app.register_blueprint(pages, url_prefix="/shop")
            return app
    """,
    "shop/store.py": """
        import sqlite3
        import subprocess


        class Store:
            def __init__(self):
                self.db = sqlite3.connect("/var/lib/shop/shop.db")

            def flawed_find(self, name):
                return self.db.execute(f"SELECT * FROM items WHERE name = '{name}'").fetchall()

            def held_find(self, name):
                return self.db.execute(f"SELECT * FROM items WHERE name = '{name}'").fetchall()


        class Exporter:
            def __init__(self, options):
                self.name = options["target"]["name"]

            def flawed_export(self):
                subprocess.run("pandoc -o '%s.pdf'" % self.name, shell=True)
    """,
    "shop/views.py": """
        import base64
        import os
        import pickle

        import requests
        from flask import Blueprint, abort, redirect, render_template, render_template_string, request, session
        from flask.views import MethodView

        from .store import Exporter, Store

        pages = Blueprint("pages", __name__)
        UNWANTED = {code: None for code in range(128) if not chr(code).isalnum()}


        @pages.get("/find")
        def find():
            if request.args.get("mode") != "exact":
                abort(400)
            return {"found": len(Store().flawed_find(request.args["name"]))}


        @pages.get("/find-plain")
        def find_plain():
            return {"found": len(Store().held_find(request.args["name"].translate(UNWANTED)))}


        @pages.post("/export")
        def export():
            Exporter(request.get_json()).flawed_export()
            return {}


        class Picture(MethodView):
            def get(self, name):
                path = os.path.join("/srv/pictures", name)
                if not os.path.isfile(path):
                    abort(404)
                return {"size": len(open(path).read())}


        pages.add_url_rule("/pictures/<path:name>", view_func=Picture.as_view("picture"))


        @pages.get("/basket")
        def flawed_basket():
            return {"size": len(pickle.loads(base64.b64decode(request.cookies["basket"])))}


        @pages.post("/sum")
        def flawed_sum():
            if "user" not in session:
                abort(401)
            return {"sum": eval(request.form["formula"])}


        @pages.get("/feed")
        def flawed_feed():
            url = request.headers["X-Feed"]
            return {"status": url.startswith("https://feeds.example.com") and requests.get(url).status_code}


        @pages.get("/onward")
        def flawed_onward():
            return redirect("/" + request.args["next"])


        @pages.get("/card")
        def flawed_card():
            return {"card": render_template_string("Dear " + request.args["name"])}


        @pages.get("/hello")
        def hello():
            name = request.args["name"]
            return render_template("hello.html", name=name, plain=name.translate(UNWANTED))
    """,
    "shop/templates/hello.html": """
        <h1>{{ name|safe }}</h1>
        <h2>{{ plain|safe }}</h2>
    """,
}

BLOG = {
    "site_/settings.py": """
        import os

        SECRET_KEY = os.environ["BLOG_KEY"]
        ROOT_URLCONF = "blog.urls"
        INSTALLED_APPS = ["django.contrib.auth", "django.contrib.contenttypes", "django.contrib.sessions", "blog"]
        MIDDLEWARE = [
            "django.contrib.sessions.middleware.SessionMiddleware",
            "django.middleware.csrf.CsrfViewMiddleware",
            "django.contrib.auth.middleware.AuthenticationMiddleware",
        ]
        DATABASES = {"default": {"ENGINE": "django.db.backends.postgresql", "NAME": "blog"}}
    """,
    "site_/__init__.py": "",
    "blog/__init__.py": "",
    "blog/models.py": """
        from django.db import models


        class Post(models.Model):
            title = models.TextField()
    """,
    "blog/urls.py": """
        from django.urls import path

        from . import views

        urlpatterns = [path("posts/<int:key>/alike", views.Alike.as_view())]
    """,
    "blog/views.py": """
        from django import forms
        from django.contrib.auth.mixins import LoginRequiredMixin
        from django.http import JsonResponse
        from django.shortcuts import get_object_or_404
        from django.views import View

        from .models import Post


        class Query(forms.Form):
            order = forms.ChoiceField(choices=[("new", "Newest"), ("old", "Oldest")])
            title = forms.CharField()


        class Alike(LoginRequiredMixin, View):
            def post(self, request, key):
                get_object_or_404(Post, pk=key)
                query = Query(request.POST)
                if not query.is_valid():
                    return JsonResponse({}, status=400)
                rows = Post.objects.raw("SELECT * FROM blog_post WHERE title = '%s'" % query.cleaned_data["title"])
                return JsonResponse({"count": len(rows)})
    """,
}

JOBS = {
    "api/main.py": """
        from fastapi import FastAPI

        from api import jobs

        app = FastAPI()
        app.include_router(jobs.router, prefix="/v1")
    """,
    "api/jobs.py": """
        import os
        from typing import Literal

        from fastapi import APIRouter
        from pydantic import BaseModel

        router = APIRouter()


        class Page(BaseModel):
            side: Literal["front", "back"]
            file: str


        class Job(BaseModel):
            copies: int
            pages: list[Page]


        @router.post("/queues/{queue}/jobs")
        def submit(queue: int, job: Job):
            for page in job.pages:
                os.system(f"lp -n {job.copies} {page.file}")
    """,
}
