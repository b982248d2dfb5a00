from django.db import models
from django.shortcuts import render
from django.urls import path
from django.utils.safestring import mark_safe
from django.views.generic import TemplateView


class Comment(models.Model):
    body = models.TextField()


def search(request):
    context = {"term": request.GET["term"], "tags": request.GET.getlist("tag"), "banner": "<b>Search</b>"}
    return render(request, "blog/search.html", context)


def comments(request):
    if request.method == "POST":
        Comment.objects.create(body=request.POST["body"])
    return render(request, "blog/comments.html", {"comments": Comment.objects.all()})


def marked(request):
    heading = mark_safe(f"<h1>{request.GET['term']}</h1>")  # finds: xss
    rule = mark_safe("<hr>")  # safe: xss
    return render(request, "blog/marked.html", {"heading": heading, "rule": rule})


class About(TemplateView):
    template_name = "blog/about.html"

    def get_context_data(self, **kwargs):
        context = super().get_context_data(**kwargs)
        context["visitor"] = self.request.GET["visitor"]
        return context


urlpatterns = [path("search", search), path("comments", comments), path("marked", marked), path("about", About.as_view())]
