import os

import falcon


class Printer:
    def on_get(self, req, resp, queue):
        os.system("lpq -P " + queue)  # finds: command-injection
        os.system("lpq " + req.get_param("user"))  # finds: command-injection
        os.system(f"lpq +{req.get_param_as_int('interval')}")  # safe: command-injection
        resp.media = {"queue": queue}  # safe: xss

    def on_post(self, req, resp, queue):
        os.system("lp " + req.get_media()["file"])  # finds: command-injection
        raise falcon.HTTPFound(req.params["next"])  # finds: open-redirect


app = falcon.App()
app.add_route("/print/{queue}", Printer())
