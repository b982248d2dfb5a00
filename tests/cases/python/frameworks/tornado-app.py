import os

import tornado.escape
import tornado.web
import tornado.websocket


class Base(tornado.web.RequestHandler):
    def visitor(self):
        return self.get_argument("name")


class Hello(Base):
    def get(self):
        self.write("<p>" + self.visitor())  # finds: xss
        self.write("<p>" + tornado.escape.xhtml_escape(self.visitor()))  # safe: xss

    def post(self):
        self.write({"name": self.visitor()})  # safe: xss


class Printer(Base):
    async def get(self, queue):
        os.system("lpq -P " + queue)  # finds: command-injection
        self.redirect(self.get_query_argument("next"))  # finds: open-redirect

    def post(self, queue):
        os.system(tornado.escape.json_decode(self.request.body)["tool"])  # finds: command-injection
        self.redirect("/")  # safe: open-redirect


class Console(tornado.websocket.WebSocketHandler):
    def on_message(self, message):
        os.system(message)  # finds: command-injection


app = tornado.web.Application([(r"/hello", Hello), (r"/print/(.+)", Printer), (r"/console", Console)], xsrf_cookies=True)
