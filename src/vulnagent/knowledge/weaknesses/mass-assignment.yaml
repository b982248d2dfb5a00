rule: mass-assignment
title: Mass assignment
cwe: 915
severity: medium
sources: [remote]
reaches: the choice of an object's fields
any_value: true

what: The request decides which fields of a stored object are set.
why: The caller can add a field that the form never showed, such as a role, an owner or a price.
advice: Name the fields that may be set, and copy only those.

bad: |
  from django.db import models
  from django.http import HttpResponse
  from django.urls import path
  from flask import request


  class Profile(models.Model):
      city = models.TextField()
      is_staff = models.BooleanField(default=False)


  def join(request):
      Profile.objects.create(**request.POST.dict())
      return HttpResponse("Welcome")


  urlpatterns = [path("join/", join)]

better: |
  from django.db import models
  from django.http import HttpResponse
  from django.urls import path
  from flask import request


  class Profile(models.Model):
      city = models.TextField()
      is_staff = models.BooleanField(default=False)


  def join(request):
      Profile.objects.create(city=request.POST["city"])
      return HttpResponse("Welcome")


  urlpatterns = [path("join/", join)]
