import os

from django.db import models, transaction
from django.http import HttpResponse
from django.urls import path

REPORT = "/tmp/report.txt"


def write_report(text):
    if not os.path.exists(REPORT):
        open(REPORT, "w").write(text)  # finds: check-then-use


def write_report_exclusively(text):
    if not os.path.exists(REPORT):
        open(REPORT, "x").write(text)  # safe: check-then-use


def read_permitted(name):
    if os.access(name, os.R_OK):
        return open(name).read()  # finds: check-then-use


def read_beside_marker(name):
    if os.access("/etc/shop/enabled", os.R_OK):
        return open(name).read()  # safe: check-then-use


class Wallet(models.Model):
    owner = models.ForeignKey("auth.User", on_delete=models.CASCADE)
    balance = models.IntegerField()


def withdraw(request):
    amount = int(request.POST["amount"])
    wallet = Wallet.objects.get(owner=request.user)
    if wallet.balance >= amount:
        wallet.balance -= amount  # finds: check-then-use
        wallet.save()
    return HttpResponse("ok")


def withdraw_locked(request):
    amount = int(request.POST["amount"])
    with transaction.atomic():
        wallet = Wallet.objects.select_for_update().get(owner=request.user)
        if wallet.balance >= amount:
            wallet.balance -= amount  # safe: check-then-use
            wallet.save()
    return HttpResponse("ok")


urlpatterns = [path("withdraw", withdraw), path("withdraw-locked", withdraw_locked)]
