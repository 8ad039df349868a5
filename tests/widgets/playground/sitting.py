"""A reader at the playground, sending what a page would send."""

import json

from bs4 import BeautifulSoup

from exactbook.widgets import host
from exactbook.widgets.gallery import Playground

# One state that pays 3 a step, or 4 once. At a discount of 1/2 it is worth 6.
TOML = """\
# my notes
discount = "1/2"
terminal = ["gone"]

[actions.home]
quit = { reward = 4, next = "gone" }
work = { reward = 3, next = "home" }
"""


class Sitting:
    def __init__(self, *models, **settings):
        self.parameters = Playground(*models, **settings).parameters
        self.do()

    def ask(self, **request):
        about = {"widget": f"{Playground.__module__}:Playground", "id": "p"}
        return json.loads(
            host.answer(json.dumps(about | {"parameters": self.parameters} | request))
        )

    def do(self, *edits, step=None):
        self.reply = self.ask(edits=edits, step=step)
        assert "failure" not in self.reply
        self.parameters = self.reply["parameters"]
        self.problem = self.reply.get("problem")
        return self

    @property
    def page(self):
        return BeautifulSoup(self.reply["controls"] + self.reply.get("view", ""), "html.parser")

    @property
    def text(self):
        return self.page.select_one(".source textarea").text.removeprefix("\n")

    @property
    def own(self):
        return list(json.loads(self.parameters["own"]))

    @property
    def proof(self):
        return json.loads(self.download("trace.json"))["proof"]

    def download(self, name):
        return self.ask(download=name)["text"]
