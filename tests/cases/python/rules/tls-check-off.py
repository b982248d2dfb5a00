import ssl

import httpx
import requests

URL = "https://api.example.com/"
VERIFY = False


def calls():
    requests.get(URL, verify=False)  # finds: tls-check-off
    requests.get(URL, verify="/etc/ssl/company.pem")  # safe: tls-check-off
    httpx.Client(verify=VERIFY)  # finds: tls-check-off
    httpx.Client(verify=not VERIFY)  # safe: tls-check-off


def sessions():
    client = requests.Session()
    client.verify = False  # finds: tls-check-off
    client.verify = True  # safe: tls-check-off


def contexts():
    ssl._create_unverified_context()  # finds: tls-check-off
    context = ssl.create_default_context()  # safe: tls-check-off
    context.verify_mode = ssl.CERT_NONE  # finds: tls-check-off
    context.verify_mode = ssl.CERT_REQUIRED  # safe: tls-check-off


def both_halves():
    context = ssl.create_default_context()
    context.check_hostname = False  # finds: tls-check-off
    context.verify_mode = ssl.CERT_NONE


def on_request(options):
    if not options.validate_cert:
        ssl._create_unverified_context()  # safe: tls-check-off
