from django.contrib.auth.decorators import login_required
from django.db import models
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import path


class Note(models.Model):
    owner = models.ForeignKey("auth.User", on_delete=models.CASCADE)


class Country(models.Model):
    name = models.TextField()


@login_required
def delete_note(request, pk):
    get_object_or_404(Note, pk=pk).delete()  # finds: idor
    return HttpResponse("ok")


@login_required
def delete_own_note(request, pk):
    get_object_or_404(Note, pk=pk, owner=request.user).delete()  # safe: idor
    return HttpResponse("ok")


@login_required
def country(request, pk):
    found = get_object_or_404(Country, pk=pk)  # safe: idor
    return JsonResponse({"name": found.name})


urlpatterns = [path("notes/<int:pk>/delete", delete_note), path("mine/<int:pk>/delete", delete_own_note), path("countries/<int:pk>", country)]
