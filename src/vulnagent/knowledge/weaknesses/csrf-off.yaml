rule: csrf-off
title: CSRF protection turned off
cwe: 352
severity: medium

what: The check against cross-site request forgery is turned off, for one view or for all.
why: Another site can make a visitor's browser send the request, with the visitor's cookies.
advice: Leave the protection on, and send the CSRF token with each form.

bad: |
  from django.contrib.auth.decorators import login_required
  from django.http import HttpResponse
  from django.urls import path
  from django.views.decorators.csrf import csrf_exempt
  from flask import request


  @csrf_exempt
  @login_required
  def change_email(request):
      request.user.email = request.POST["email"]
      request.user.save()
      return HttpResponse("Saved")


  urlpatterns = [path("email/", change_email)]

better: |
  from django.contrib.auth.decorators import login_required
  from django.http import HttpResponse
  from django.urls import path
  from flask import request


  @login_required
  def change_email(request):
      request.user.email = request.POST["email"]
      request.user.save()
      return HttpResponse("Saved")


  urlpatterns = [path("email/", change_email)]
