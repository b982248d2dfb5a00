class Inputs:
    def __init__(self, incoming):
        self.incoming = incoming

    def text(self, name):
        return self.incoming.args.get(name, "")

    def number(self, name):
        return int(self.text(name))

    def default(self, name):
        return "true"

    def __getitem__(self, name):
        return self.incoming.form[name]
