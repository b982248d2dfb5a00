import hashlib
import logging
import os
import ssl


def context_as_configured(options):
    context = ssl.create_default_context()
    if not options.ssl_verify:
        context.check_hostname = False  # safe: tls-check-off
    return context


def context_for_mail(options):
    context = ssl.create_default_context()
    if options.port == 465:
        context.check_hostname = False  # finds: tls-check-off
    return context


def throttle(phone, settings, token_bucket):
    digest = hashlib.sha1((phone + settings.SECRET_KEY).encode()).hexdigest()  # safe: weak-hash
    return token_bucket.take(digest)


def announce(arguments):
    path = os.environ.get("CLUB_SETTINGS") or arguments.path
    logging.info("reading %s", path)  # safe: secret-in-log
