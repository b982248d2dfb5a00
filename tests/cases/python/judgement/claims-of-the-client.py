import tornado.web


class Trusting(tornado.web.RequestHandler):
    def get_current_user(self):
        return self.get_cookie("user")  # finds: client-side-trust

    def get(self):
        if self.request.headers.get("X-Role") != "admin":  # finds: client-side-trust
            raise tornado.web.HTTPError(403)
        self.set_header("Access-Control-Allow-Origin", self.request.headers["Origin"])  # finds: permissive-cors


class Wary(tornado.web.RequestHandler):
    def get_current_user(self):
        return self.get_signed_cookie("user")  # safe: client-side-trust

    def get(self):
        if self.get_argument("role") == "admin":  # safe: client-side-trust
            raise tornado.web.HTTPError(403)
        self.set_header("Access-Control-Allow-Origin", "https://club.example")  # safe: permissive-cors
