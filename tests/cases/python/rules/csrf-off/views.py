from django.http import HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt, csrf_protect


@csrf_exempt  # finds: csrf-off
def close_account(request):
    request.user.is_active = False
    request.user.save()
    return HttpResponse("ok")


@csrf_protect  # safe: csrf-off
def reopen_account(request):
    request.user.is_active = True
    request.user.save()
    return HttpResponse("ok")


urlpatterns = [path("close", close_account), path("reopen", reopen_account)]
