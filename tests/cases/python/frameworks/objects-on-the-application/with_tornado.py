import os
import shlex

import tornado.web


class Jobs:
    def start(self, name):
        os.system("start " + name)  # finds: command-injection

    def count(self, name):
        os.system("count " + shlex.quote(name))  # safe: command-injection


class Start(tornado.web.RequestHandler):
    def post(self):
        self.application.jobs.count(self.get_argument("name"))
        self.application.jobs.start(self.get_argument("name"))


class Site(tornado.web.Application):
    def __init__(self):
        super().__init__([("/start", Start)])
        self.jobs = Jobs()


Site().listen(8000)
