import sqlite3

import tornado.web

db = sqlite3.connect("library.db")


class Message(tornado.web.RequestHandler):
    @tornado.web.authenticated
    def get(self, number):
        row = db.execute("SELECT sent FROM messages WHERE id = ?", (number,)).fetchone()  # finds: idor
        self.write({"sent": row[0]})

    @tornado.web.authenticated
    def delete(self, number):
        db.execute("DELETE FROM messages WHERE id = ? AND owner = ?", (number, self.current_user))  # safe: idor


class Wipe(tornado.web.RequestHandler):
    def post(self):  # finds: missing-auth-check
        db.execute("DELETE FROM messages")


class Guarded(tornado.web.RequestHandler):
    def prepare(self):
        if not self.current_user:
            raise tornado.web.HTTPError(403)


class WipeDrafts(Guarded):
    def post(self):  # safe: missing-auth-check
        db.execute("DELETE FROM drafts")


settings = {"cookie_secret": "t0rn-c00kie"}  # finds: hardcoded-credential
