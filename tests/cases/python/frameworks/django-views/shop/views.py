import json
import os

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.http import url_has_allowed_host_and_scheme
from django.views import View


class OrderForm(forms.Form):
    note = forms.CharField()
    copies = forms.IntegerField()


def tool(request, name, count, label):
    os.system(f"echo {name}")  # finds: command-injection
    os.system(f"echo {count}")  # safe: command-injection
    os.system(f"echo {label}")  # safe: command-injection
    return HttpResponse("ok")


def archive(req, year, rest):
    os.system(f"echo {year}")  # safe: command-injection
    os.system(f"echo {rest}")  # finds: command-injection
    os.system(req.META["HTTP_X_TOOL"])  # finds: command-injection
    os.system(json.loads(req.body)["tool"])  # finds: command-injection
    return HttpResponse("ok")


def hello(request):
    return HttpResponse("<p>Hello %s</p>" % request.GET["name"])  # finds: xss


def hello_escaped(request):
    return HttpResponse(format_html("<p>Hello {}</p>", request.GET["name"]))  # safe: xss


def onward(request):
    return redirect(request.GET["next"])  # finds: open-redirect


def onward_checked(request):
    target = request.GET["next"]
    if not url_has_allowed_host_and_scheme(target, allowed_hosts={"shop.example.com"}):
        target = "/"
    return redirect(target)  # safe: open-redirect


def order(request):
    form = OrderForm(request.POST)
    if form.is_valid():
        os.system(f"echo {form.cleaned_data['note']}")  # finds: command-injection
        os.system(f"echo {form.cleaned_data['copies']}")  # safe: command-injection
    return HttpResponse("ok")


class PrintView(View):
    program = "lpq"

    def get(self, request, queue):
        os.system(f"{self.program} -P {queue}")  # finds: command-injection
        os.system(self.program)  # safe: command-injection
        return HttpResponse("ok")

    def post(self, request, *args, **kwargs):
        self.cancel()
        return HttpResponse("ok")

    def cancel(self):
        os.system("cancel " + self.request.POST["job"])  # finds: command-injection
        os.system("cancel -a " + self.kwargs["queue"])  # finds: command-injection
