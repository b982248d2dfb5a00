"""Free sample chapters."""

import os

from flask import abort, send_file

SAMPLES = "/srv/bookshop/samples"


def sample_chapter(name):
    path = os.path.join(SAMPLES, name)
    if not path.startswith(SAMPLES):
        abort(404)
    return send_file(path, as_attachment=True)
