"""A referee on a simulated clock, shown Zoink! positions in place of a camera."""

from random import Random

import msgspec

from assistant.games import GAMES
from assistant.referee import BOTS, Referee
from assistant.referee.bot_driver import THINK_S, BotDriver
from assistant.referee.consent import GONE_AFTER_S
from assistant.storage import boxes
from assistant.storage.journal import Journal
from assistant.storage.records import Event
from tests.games.playing import NAMES
from tests.games.zoink.positions import mats, position, table

FRAME_S = 0.1
START = "rrbg | rbg | rbbg | rbgg"


class Table:
    """Each player has a phone, whose device id is their name."""

    def __init__(self, journal=None, **more):
        self.now = 0.0
        self.journal = journal or Journal(None)
        self.disputes = []
        self.referee = Referee(
            GAMES, self.journal, lambda: self.now, seed="test", on_dispute=self.disputes.append, **more
        )

    @classmethod
    def playing(cls, *cards, text=START, camera=True, journal=None, photos=None, strict=True, **options):
        """Ana is about to draw these cards."""
        self, state = cls(journal, photos=photos), position(text, *cards, **options)
        for name in NAMES[: len(state.colors)]:
            self.send(name, "sit", name=name)
        self.send("Ana", "choose", strict=strict)
        self.send("Ana", "start")
        self.set_state(state)
        if camera:
            self.show(text)
        return self

    @classmethod
    def seated(cls, game, *names, phoneless=(), bots=(), options=()):
        """A game that has just started. `phoneless` gives, by name, the device that answers for a player."""
        self = cls(boxes=boxes.shipped(GAMES))
        for name in names:
            self.send(name, "sit", name=name)
        for name, device in dict(phoneless).items():
            self.send(device, "sit", name=name, phone=False)
        for name in bots:
            self.send("Ana", "sit", name=name, bot=True)
        self.send("Ana", "choose", game=game, options=dict(options))
        self.send("Ana", "start")
        return self

    def only_connected(self, *devices):
        self.now += GONE_AFTER_S
        for device in devices:
            self.referee.presence.heard_from(device)
        self.referee.tick()

    def open_page(self, device):
        self.referee.presence.heard_from(device, page=True)
        self.referee.tick()

    def let_bots_answer(self, page=None):
        """Whether a bot has answered within a minute."""
        bots = BotDriver(Random(self.view.version))
        for _ in range(30):
            self.open_page(page) if page else self.referee.tick()
            if answer := bots.answer(self.view, self.now):
                self.referee.send(BOTS, answer)
                return True
            self.now += THINK_S
        return False

    def set_state(self, state):
        store = self.referee.store
        match = msgspec.structs.replace(store.match, state=msgspec.Raw(msgspec.json.encode(state)))
        store.record(Event("position", "referee"), match=match)
        self.referee.tick()

    @property
    def view(self):
        return self.referee.view

    @property
    def turn(self):
        return self.view.state.turn_number

    def tracks(self, text):
        return self.view.state.mats == mats(text)

    def send(self, device, do, **fields):
        self.referee.send(device, {"do": do, **fields})

    def show(self, text, seconds=FRAME_S):
        for _ in range(round(seconds / FRAME_S)):
            self.now += FRAME_S
            self.referee.see(table(text, self.now))

    def press(self, button, text=None, seconds=FRAME_S):
        self.referee.press(button)
        if text:
            self.show(text, seconds)

    def prompt_id(self, device, kind):
        return next(prompt["id"] for prompt in self.view.json(device)["game"]["prompts"] if prompt["kind"] == kind)

    def answer(self, device, kind, value):
        self.send(device, "answer", prompt=self.prompt_id(device, kind), value=value)

    def answer_call(self, device, value):
        self.send(device, "answer", prompt=self.view.call.id, value=value)

    def undo(self, device):
        self.send(device, "undo", step=self.view.json(device)["game"]["undo"])
