rule: idor
title: Object fetched with no tie to the caller
cwe: 639
severity: high
sources: [remote]
reaches: the lookup of a stored object
any_value: true

what: >-
  An object that has an owner is fetched by an id from the request, and nothing compares it with the caller.
why: Anyone who is logged in can read or change other people's records by trying other ids.
advice: Add the caller to the query, or compare the object's owner with the caller before you use it.

bad: |
  from django.contrib.auth.decorators import login_required
  from django.db import models
  from django.http import JsonResponse
  from django.urls import path


  class Invoice(models.Model):
      owner = models.ForeignKey("auth.User", models.CASCADE)
      total = models.IntegerField()


  @login_required
  def show(request, number):
      invoice = Invoice.objects.get(pk=number)
      return JsonResponse({"total": invoice.total})


  urlpatterns = [path("invoices/<int:number>/", show)]

better: |
  from django.contrib.auth.decorators import login_required
  from django.db import models
  from django.http import JsonResponse
  from django.urls import path
  from flask import request


  class Invoice(models.Model):
      owner = models.ForeignKey("auth.User", models.CASCADE)
      total = models.IntegerField()


  @login_required
  def show(request, number):
      invoice = Invoice.objects.get(pk=number, owner=request.user)
      return JsonResponse({"total": invoice.total})


  urlpatterns = [path("invoices/<int:number>/", show)]
