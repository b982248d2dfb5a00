import hashlib
import traceback

import bcrypt
from django.conf import settings
from django.http import HttpResponse

import reports


def quiet_outside_development(request):
    try:
        return reports.build(request.GET["name"])
    except Exception:
        return HttpResponse(traceback.format_exc() if settings.DEBUG else "Sorry")  # safe: error-exposure


def always_talkative(request):
    try:
        return reports.build(request.GET["name"])
    except Exception:
        return HttpResponse(traceback.format_exc() if settings.VERBOSE else "Sorry")  # finds: error-exposure


def shortened_first(password):
    return bcrypt.hashpw(hashlib.sha256(password).hexdigest().encode(), bcrypt.gensalt())  # safe: fast-password-hash


def only_shortened(password):
    return hashlib.sha256(password).hexdigest().encode()  # finds: fast-password-hash
