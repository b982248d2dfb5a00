import os

import tornado.web
import tornado.websocket


class Guarded(tornado.websocket.WebSocketHandler):
    def open(self):
        if not self.current_user:
            self.close()

    def on_message(self, message):  # safe: missing-auth-check
        os.system("reboot")


class Unguarded(tornado.websocket.WebSocketHandler):
    def on_message(self, message):  # finds: missing-auth-check
        os.system("reboot")


class Settings(tornado.web.RequestHandler):
    @tornado.web.authenticated
    def post(self):
        os.system("sync")
