import falcon


class Page:
    def on_get(self, req, resp):
        resp.text = "<p>" + req.get_param("name")
        resp.content_type = "text/html"  # finds: xss

    def on_post(self, req, resp):
        resp.text = "<p>" + req.get_param("name")
        resp.content_type = "text/plain"  # safe: xss


falcon.App().add_route("/page", Page())
