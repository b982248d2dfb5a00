from django.db import models
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.urls import path


class Patron(models.Model):
    password = models.TextField()
    role = models.TextField()


class Loan(models.Model):
    user = models.ForeignKey(Patron, on_delete=models.CASCADE)


def join(request):
    Patron.objects.create(password=request.POST["password"])  # finds: plaintext-password
    return HttpResponse("ok")


def promote(request):
    if not request.session.get("patron"):
        return redirect("/join")
    patron = Patron.objects.get(id=request.session["patron"])
    patron.role = request.POST["role"]  # finds: mass-assignment
    patron.save()
    return HttpResponse("ok")


def end_loan(request):
    if not request.session.get("patron"):
        return redirect("/join")
    Loan.objects.filter(id=request.POST.get("loan_id")).delete()  # finds: idor
    return HttpResponse("ok")


def end_own_loan(request):
    if not request.session.get("patron"):
        return redirect("/join")
    Loan.objects.filter(id=request.POST.get("loan_id"), user=request.session["patron"]).delete()  # safe: idor
    return HttpResponse("ok")


def patrons(request):
    if not request.session.get("patron"):
        return redirect("/join")
    return JsonResponse(list(Patron.objects.values()), safe=False)  # finds: secret-in-response


def roles(request):
    if not request.session.get("patron"):
        return redirect("/join")
    return JsonResponse(list(Patron.objects.values("role")), safe=False)  # safe: secret-in-response


urlpatterns = [
    path("join", join),
    path("promote", promote),
    path("end", end_loan),
    path("end-own", end_own_loan),
    path("patrons", patrons),
    path("roles", roles),
]
