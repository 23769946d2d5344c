"""The yardstick: the least that a Textual app can do and still answer a key."""

from textual.app import App
from textual.widgets import Static


class Bare(App):
    presses = 0

    def compose(self):
        yield Static("ready")

    def on_key(self):
        self.presses += 1
        self.query_one(Static).update(f"ready {self.presses}")


if __name__ == "__main__":
    Bare().run()
