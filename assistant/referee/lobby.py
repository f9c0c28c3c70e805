"""Seats, and the choices before a game."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from assistant.referee import commands
from assistant.referee.consent import ConsentRequest, Handover
from assistant.rules.contract import Game
from assistant.rules.moves import Refused
from assistant.rules.pieces import tidy
from assistant.rules.setup import Player, Setup, with_defaults
from assistant.storage.game_store import GameStore
from assistant.storage.profiles import clean_name
from assistant.storage.records import BOTS, SEATS, Event, Seat, Snapshot
from assistant.storage.taught_assets import TaughtAssets
from i18n import listed, tr
from vision.color_names import color_name
from vision.sightings import MatSighting, Sighting, colors_of


def setup_of(snapshot: Snapshot, counted: Mapping[str, int]) -> Setup:
    plan = snapshot.plan
    players = tuple(Player(seat.seat, seat.name) for seat in snapshot.seats)
    return Setup(players, plan.options.get(plan.game, {}), plan.pieces or counted)


def setup_for(game: Game[Any], snapshot: Snapshot, counted: Mapping[str, int]) -> Setup:
    """The set-up with each player's head start. A step that these options do not offer becomes the largest that is."""
    setup = setup_of(snapshot, counted)
    amounts = [0, *(step.amount for step in game.head_starts(setup))]
    steps = {seat.seat: min(seat.allowances.head_starts.get(game.name, 0), len(amounts) - 1) for seat in snapshot.seats}
    players = (replace(player, head_start=amounts[steps[player.seat]]) for player in setup.players)
    return replace(setup, players=tuple(players))


def piece_colors(game: Game[Any], setup: Setup, assets: TaughtAssets) -> tuple[str, ...]:
    kind = game.setup_watch(setup).pieces
    return colors_of(kind, assets.shades) if kind else ()


def count(sighting: Sighting, before: Mapping[str, int]) -> Mapping[str, int]:
    """The pieces on all mats together, or the count from before while any mat cannot be counted."""
    if not all(mat.sure for mat in sighting.of(MatSighting).values()):
        return before
    return tidy(sum((mat.counts for mat in sighting.of(MatSighting).values()), Counter()))


def sit(store: GameStore, device: str, command: commands.Sit, connected: set[str]) -> Handover | None:
    """Someone who left, or whose phone has gone, gets their old seat back: the handover for that is returned."""
    seats, name, profiles = store.snapshot.seats, clean_name(command.name), store.profiles.current
    free = [seat for seat in SEATS if all(taken.seat != seat for taken in seats)]
    if own := next((taken for taken in seats if profiles.person(taken.name) == profiles.person(name)), None):
        is_vacant = own.left_by if own.bot else own.device not in connected
        if command.bot or not is_vacant:
            raise Refused(tr("{name} is already at the table.", name=name))
        return Handover(own, device, command.phone)
    if not free:
        raise Refused(tr("All {count} seats are taken. You can still watch.", count=len(SEATS)))
    if command.seat is not None and command.seat not in free:
        raise Refused(tr("That seat is not free. Free seats: {seats}.", seats=listed(free, "comma")))
    seat = Seat(command.seat or free[0], name, BOTS if command.bot else device, command.phone and not command.bot)
    profiles = profiles if command.bot else profiles.with_seated(name, command.picture)
    if not command.bot and (profile := profiles.find(name)):
        seat = replace(seat, allowances=profile.allowances)
    event = Event("sit", "phone", (tr("{name} sits at mat {number}.", name=name, number=seat.seat),))
    store.record(event, seats=tuple(sorted((*seats, seat), key=lambda taken: taken.seat)))
    store.profiles.save(profiles)
    return None


def seat_at(snapshot: Snapshot, mat: str) -> Seat:
    seat = next((seat for seat in snapshot.seats if seat.seat == mat), None)
    if seat is None:
        raise Refused(tr("Nobody sits there."))
    return seat


def leave(store: GameStore, command: commands.Leave) -> None:
    seat = seat_at(store.snapshot, command.seat)
    store.leave(seat.name, tuple(other for other in store.snapshot.seats if other is not seat))


def adjust(store: GameStore, command: commands.Adjust, counted: Mapping[str, int]) -> None:
    before, game = seat_at(store.snapshot, command.seat), store.game
    allowances = before.allowances if command.gentle is None else replace(before.allowances, gentle=command.gentle)
    if command.head_start is not None:
        if command.head_start > len(game.head_starts(setup_of(store.snapshot, counted))):
            raise Refused(tr("This game has no such head start."))
        allowances = replace(allowances, head_starts={**allowances.head_starts, game.name: command.head_start})
    if command.strength and not before.bot:
        raise Refused(tr("Only a bot has a strength."))
    seat = replace(before, allowances=allowances, strength=command.strength or before.strength)
    if seat != before:
        seats = tuple(seat if other is before else other for other in store.snapshot.seats)
        store.record(Event("adjust", "phone"), seats=seats)
        if seat.owner != BOTS:
            store.profiles.save(store.profiles.current.with_allowances(seat.name, allowances))


def hand_over(store: GameStore, handover: Handover) -> str:
    """Returns the news."""
    seat, to = handover.seat, handover.to
    after = seat.moved(to, phone=handover.phone and not store.snapshot.seats_of(to))
    news = tr("A bot plays on for {name}.", name=seat.name) if after.bot else seat.takeover_news
    seats = tuple(after if other == seat else other for other in store.snapshot.seats)
    store.record(Event("claim", "phone", (news,)), important=True, seats=seats)
    return news


def resume(store: GameStore, device: str, game: int, connected: set[str], *, unseen: bool) -> list[ConsentRequest]:
    """Whoever sits here under a player's name gets that seat. Returns the handovers that need a yes first."""
    saved = store.unfinished(game)
    _clear_away(store)
    person = store.profiles.current.person
    here = {person(seat.name): seat for seat in store.snapshot.seats}
    seats, news, requests = [], [], []
    for seat in saved.seats:
        now = here.pop(person(seat.name), seat)
        request = ConsentRequest(device if now.bot else now.device, Handover(seat, now.device))
        if now.device != seat.device and request.approvers(saved, connected):
            requests.append(request)
            now = seat
        elif now.device not in (seat.device, BOTS):
            news.append(seat.takeover_news)
        # The game keeps the head starts that it began with. The seat outlasts it, and so follows the profile.
        profile = None if seat.owner == BOTS else store.profiles.current.find(seat.name)
        seats.append(replace(seat.moved(now.device, now.phone), allowances=(profile or seat).allowances))
    if here:
        news.append(
            tr(
                "Not in this game, and seated again after it: {names}.",
                names=listed(seat.name for seat in here.values()),
            )
        )
    store.resume(replace(saved, seats=tuple(seats), sitting_out=tuple(here.values())), news, unseen=unseen)
    return requests


def _clear_away(store: GameStore) -> None:
    """A finished game that is still on the screens stands in nobody's way."""
    if store.snapshot.match:
        store.end("phone")


def choose(store: GameStore, command: commands.Choose) -> None:
    before = store.snapshot.plan
    name = command.game or before.game
    if name not in store.games:
        raise Refused(tr("I do not know that game. I know: {games}.", games=listed(store.games, "comma")))
    game = store.game_named(name)
    options = {
        key: value for key, value in {**before.options.get(name, {}), **command.options}.items() if value is not None
    }
    with_defaults(game.options, options)
    colors = piece_colors(game, Setup((), options), store.assets)
    if unknown := sorted(set(command.pieces or ()) - set(colors)):
        raise Refused(tr("There are no {color} pieces in this game.", color=color_name(unknown[0])))
    same_pieces = name == before.game and colors == piece_colors(game, setup_of(store.snapshot, {}), store.assets)
    pieces = tidy(command.pieces) if command.pieces is not None else before.pieces if same_pieces else {}
    strict = before.strict if command.strict is None else command.strict
    plan = replace(before, game=name, options={**before.options, name: options}, pieces=pieces, strict=strict)
    if command.box is not None:
        if command.box and command.box not in store.assets.boxes_for(name):
            raise Refused(tr("There is no such box for {game}.", game=game.title))
        plan = replace(plan, boxes={**plan.boxes, name: command.box})
    _clear_away(store)
    if plan != before:
        store.record(Event("choose", "phone"), plan=plan)
