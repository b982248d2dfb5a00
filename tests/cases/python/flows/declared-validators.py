import os
from typing import Annotated

import tornado.web
from django import forms
from fastapi import FastAPI, Query
from pydantic import BaseModel, Field, field_validator

app = FastAPI()


class Job(BaseModel):
    note: str
    queue: str = Field(pattern=r"^\w+$")
    owner: str

    @field_validator("owner")
    @classmethod
    def check_owner(cls, owner):
        if not owner.isalnum():
            raise ValueError("letters and digits only")
        return owner


@app.post("/jobs")
def submit(job: Job, tag: Annotated[str, Query(pattern="^[a-z]+$")]):
    os.system("echo " + job.note)  # finds: command-injection
    os.system("echo " + job.queue)  # safe: command-injection
    os.system("echo " + job.owner)  # false-alarm: command-injection
    os.system("echo " + tag)  # safe: command-injection


class JobForm(forms.Form):
    note = forms.CharField()
    owner = forms.CharField()

    def clean_owner(self):
        owner = self.cleaned_data["owner"]
        if not owner.isalnum():
            raise forms.ValidationError("letters and digits only")
        return owner


def submit_form(request):
    form = JobForm(request.POST)
    if form.is_valid():
        os.system("echo " + form.cleaned_data["note"])  # finds: command-injection
        os.system("echo " + form.cleaned_data["owner"])  # false-alarm: command-injection


class Stop(tornado.web.RequestHandler):
    def post(self, signal, pid):
        os.system(f"kill -{signal} 1")  # finds: command-injection
        os.system(f"kill {pid}")  # safe: command-injection


site = tornado.web.Application([(r"/stop/(.+)/(\d+)", Stop)])
