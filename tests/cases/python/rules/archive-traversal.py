import io
import os
import tarfile
import zipfile

from flask import Flask, request

app = Flask(__name__)
TARGET = "/srv/themes"


@app.post("/unpack")
def unpack():
    with tarfile.open(fileobj=request.files["theme"].stream) as archive:
        archive.extractall(TARGET)  # finds: archive-traversal
    return "ok"


@app.post("/unpack-filtered")
def unpack_filtered():
    with tarfile.open(fileobj=request.files["theme"].stream) as archive:
        archive.extractall(TARGET, filter="data")  # safe: archive-traversal
    return "ok"


@app.post("/unpack-trusted")
def unpack_trusted():
    archive = tarfile.open(fileobj=io.BytesIO(request.data))
    archive.extractall(TARGET, filter="fully_trusted")  # finds: archive-traversal
    return "ok"


@app.post("/unzip")
def unzip():
    zipfile.ZipFile(request.files["theme"]).extractall(TARGET)  # safe: archive-traversal
    return "ok"


@app.post("/copy-members")
def copy_members():
    archive = zipfile.ZipFile(request.files["theme"])
    for name in archive.namelist():
        open(os.path.join(TARGET, name), "wb").write(archive.read(name))  # finds: archive-traversal
        open(os.path.join(TARGET, os.path.basename(name)), "wb").write(archive.read(name))  # safe: archive-traversal
    return "ok"
