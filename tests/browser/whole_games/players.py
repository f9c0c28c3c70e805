"""Players who read their screen and tap its main control, and the real table that their hands make meanwhile.

They are never shown the referee. Each game's `check` compares their table with the referee's state at the end.
"""

import re
from collections import Counter, defaultdict
from functools import partial

from assistant.games import GAMES
from assistant.storage import boxes
from i18n import listed
from tests.browser.whole_games.devices import Tap
from tests.games.zoob.playing import box_with

NAMES = {"1": "Ana", "2": "Ben", "3": "Cleo"}
NAME = "|".join(NAMES.values())
BUILT_SHARE = 0.3


def short_zoob():
    """The boxes, with ZOOB cards that take three pieces."""

    def shorten(data):
        data["cards"] = [card | {"pieces": dict.fromkeys(sorted(card["pieces"])[:3], 1)} for card in data["cards"]]

    return boxes.shipped(GAMES) | {"zoob": box_with(shorten)}


def counts_in(words):
    return Counter({color: int(count) for count, color in re.findall(r"(\d+) ([a-z]+)", words)})


def color_in(label):
    return re.search("red|orange|yellow|green|blue|cyan|purple|silver|black|white|clear", label.lower())[0]


class Players:
    def __init__(self, names, random, game):
        self.names, self.random, self.game = names, random, game
        self.winners = []

    def choose(self, page, owner):
        """The tap of the player whom the page addresses."""
        named = re.search(NAME, " ".join([*page.asked, *page.whose]))
        who = owner or (named and named[0])
        if page.steps:
            return Tap(page.choices[0], lambda: [self.follow(step) for step in page.steps])
        if peek := page.find(f"({NAME}), (tap to look|take this screen)"):
            return Tap(peek[0])
        return self.decide(page, who) or Tap(self.random.choice(page.find("(?!Hide again)")))

    def decide(self, page, who):
        """None where any choice will do."""

    def follow(self, step):
        """Move the pieces as a sentence says."""

    def rival(self, page, tap):
        """Another player's finger on the same screen at the same moment, where only one of them can count."""


class ZoinkPlayers(Players):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.colors, self.mats = {}, defaultdict(Counter)

    def follow(self, step):
        name = re.fullmatch(rf"Move .+ from the center to ({NAME})'s mat\.", step)[1]
        self.mats[name] += counts_in(step)

    def carry(self, color, source, target):
        assert self.mats[source][color] > 0, f"{source} has no {color} on the real table"
        self.mats[source][color] -= 1
        self.mats[target][color] += 1

    def pick(self, who, control):
        return Tap(control, partial(self.colors.__setitem__, who, color_in(control.label)))

    def decide(self, page, who):
        def is_own(control):
            return color_in(control.label) == self.colors[who]

        if "pick your color" in page.headline[0]:
            return self.pick(who, self.random.choice(page.choices))
        lit = [control for control in page.find("Give |Take ") if control.primary]
        if lit and lit[0].label.startswith("Take"):
            take = max(lit, key=is_own)
            return Tap(take, partial(self.carry, color_in(take.label), "center", who))
        if gives := lit or (page.choices if "in the center" in " ".join(page.asked + page.headline) else []):
            give = min(gives, key=is_own)
            return Tap(give, partial(self.carry, color_in(give.label), who, "center"))
        wanted = "Gain|Zoink" if self.mats["center"][self.colors.get(who)] else "Lose|Wild"
        return next(map(Tap, page.find(f".*({wanted})")), None)

    def rival(self, page, tap):
        if "pick your color" in page.headline[0]:
            return self.pick(re.match(NAME, page.headline[0])[0], page.choices[-1])
        return None

    def check(self, state):
        assert {NAMES.get(mat, mat): Counter(held) for mat, held in state.mats.items()} == self.mats
        have = {name: self.mats[name][color] for name, color in self.colors.items()}
        self.winners = [name for name in have if have[name] == max(have.values())]


class ZoobPlayers(Players):
    """They know the printed board, and each their own card once they have seen it on a screen."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.cards, self.pawns, self.claims, self.rejected = {}, {}, [], set()
        self.mats = {name: Counter() for name in self.names}

    def learn_card(self, name, page):
        self.cards[name] = counts_in(page.card[0])

    def needs(self, who):
        return self.cards[who] - self.mats[who]

    def decide(self, page, who):
        for control in page.find("They are in the box|I built it!", main=False):
            if control.main or self.random.random() < BUILT_SHARE:
                return self.build(control, control.asked or page.headline[0])
        if spaces := [control for control in page.choices if self.space(control)]:
            return self.move(who, spaces)
        if re.search(r"(take|swap) (a|any) ", page.headline[0]):
            return self.trade(page, who)
        if page.find("Yes!"):
            return self.judge(page, accepts=self.claims[0] in self.rejected)
        return None

    def build(self, control, words):
        """On a shared device a builder's button is beside the main control, which the others go on with."""
        if spares := re.match(rf"({NAME}), put (.+) back in the box", words):
            return Tap(control, partial(self.mats[spares[1]].subtract, counts_in(spares[2])))
        return Tap(control, partial(self.claims.append, re.match(rf"({NAME}), build!", words)[1]))

    def space(self, control):
        spaces = self.game.board.spaces.values()
        label = control.label.lower().removeprefix("go to ")
        return next((space for space in spaces if label.startswith(space.title.lower())), None)

    def worth(self, who, space):
        needs = self.needs(who)
        if not needs:
            return -self.game.board.steps_to_finish(space.id)
        is_useful = space.kind == "free" or (space.kind == "piece" and space.color in needs)
        return 2 * is_useful + 1.5 * (space.kind in ("take", "swap", "start")) + self.random.random()

    def move(self, who, controls):
        allowed = [it for it in controls if not (self.needs(who) and re.match("FINISH[:,]", it.label))]
        best = max(allowed, key=lambda control: self.worth(who, self.space(control)))
        return Tap(best, partial(self.pawns.__setitem__, who, self.space(best).id))

    def trade(self, page, who):
        def hand_over():
            source = re.search(NAME, control.label)
            *given, taken = map(color_in, control.label.split(" for "))
            change = Counter([taken])
            change.subtract(given)
            self.mats[who].update(change)
            if source:
                self.mats[source[0]].subtract(change)

        if gifts := page.find("My "):
            control = max(
                gifts, key=lambda it: self.mats[who][color_in(it.label[:10])] - self.cards[who][color_in(it.label[:10])]
            )
            return Tap(control, hand_over)
        control = max(page.choices, key=lambda it: color_in(it.label) in self.needs(who))
        return (
            Tap(control) if "swap a" in page.headline[0] and " for " not in control.label else Tap(control, hand_over)
        )

    def judge(self, page, accepts):
        """Each builder's first try falls apart."""
        verdicts = self.winners.append if accepts else self.rejected.add
        return Tap(page.find("Yes!" if accepts else "Not yet")[0], lambda: verdicts(self.claims.pop(0)))

    def rival(self, page, tap):
        return self.judge(page, accepts=tap.control.label != "Yes!") if page.find("Yes!") else None

    def check(self, state):
        assert {NAMES[seat]: Counter(held) for seat, held in state.mats.items()} == self.mats
        assert {NAMES[seat]: space for seat, space in state.pawns.items()} == self.pawns
        assert [(self.pawns[name], self.mats[name]) for name in self.winners] == [
            ("finish", self.cards[self.winners[0]])
        ]


class ZooPlayers(Players):
    """They keep their own coins and their own score sheet."""

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.purses, self.tiles, self.points = Counter(dict.fromkeys(self.names, 8)), Counter(), Counter()
        self.bids, self.fists, self.flags, self.buyer, self.round = {}, {}, [], None, 1

    def amount(self, who):
        return self.random.randint(0, min(self.purses[who], 3))

    def bid(self, bids):
        self.bids |= bids
        if len(self.bids) == len(self.names):
            self.buyer = max(self.flags, key=self.bids.get)
            self.purses[self.buyer] -= self.bids[self.buyer]
            self.bids, self.fists = {}, {}

    def decide(self, page, who):
        self.flags = [re.search(NAME, flag)[0] for flag in page.flags] or self.flags
        if page.find("Bid "):
            amount = self.amount(who)
            return Tap(page.find(f"Bid {amount} ")[0], partial(self.bid, {who: amount}))
        if page.find("The fists? (is|are) open"):
            self.fists = {name: self.amount(name) for name in re.findall(NAME, page.main[0].split("hide your")[0])}
        elif page.find("Highest fist"):
            return Tap(page.find(f"Highest fist: {max(self.fists.values())} ")[0])
        elif page.find("Another price"):
            highest = listed(name for name in self.fists if self.fists[name] == max(self.fists.values()))
            return Tap(page.find(f"{highest}$")[0], partial(self.bid, self.fists))
        elif put := page.find("Put it here"):
            assert who == self.buyer
            return (
                Tap(put[0], partial(self.tiles.update, [who]))
                if self.random.random() < 0.7
                else Tap(page.find("Next spot")[0])
            )
        elif score := page.find("Leave it there and score"):
            return Tap(score[0], partial(self.score, page.zoos))
        return next((Tap(control) for control in page.choices if control.primary), None)

    def score(self, zoos):
        for zoo in zoos:
            figures = re.findall(r"(\d+) (?:visitors|benches)", zoo)
            self.points[re.search(NAME, zoo)[0]] += self.round * sum(map(int, figures))
        self.purses.update(self.tiles if self.round < 5 else ())
        self.round += 1

    def check(self, state):
        for kept, recorded in ((self.purses, state.purses), (self.points, state.totals)):
            assert Counter({NAMES[seat]: number for seat, number in recorded.items()}) == kept
        assert Counter({NAMES[seat]: len(zoo) for seat, zoo in state.zoos.items()}) == self.tiles
        self.winners = [max(self.flags, key=self.points.get)]


PLAYERS = {"zoink": ZoinkPlayers, "zoob": ZoobPlayers, "zoo": ZooPlayers}
