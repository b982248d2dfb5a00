from django.db import models
from django.http import HttpResponse, HttpResponseForbidden
from django.urls import path
from django.views.decorators.csrf import csrf_exempt


class Sensor(models.Model):
    api_key = models.TextField()


@csrf_exempt  # safe: csrf-off
def report(request):
    api_key = request.headers["X-Api-Key"]
    if len(api_key) != 32:
        return HttpResponseForbidden()
    Sensor.objects.get(api_key=api_key).save()
    return HttpResponse("ok")


@csrf_exempt  # finds: csrf-off
def forget(request):
    if not request.user.is_authenticated:
        return HttpResponseForbidden()
    Sensor.objects.all().delete()
    return HttpResponse("ok")


urlpatterns = [path("report", report), path("forget", forget)]
