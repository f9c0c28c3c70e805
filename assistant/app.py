"""Where camera, panel, referee and pages are joined into one running umpire."""

import errno
import logging
import signal
import threading
import time
from collections.abc import Callable, Collection, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

from assistant.device.addresses import EVERY_ADAPTER
from assistant.device.appliance import Appliance
from assistant.device.camera_health import HealthCheckedCamera
from assistant.device.doctor.table import live_picture
from assistant.device.heartbeat import answers_http
from assistant.device.join_details import code_salt, save_code_salt
from assistant.device.malloc_tuning import give_back_large_buffers
from assistant.device.photo_check import PhotoCheck
from assistant.device.speaker import Speaker
from assistant.games import GAMES
from assistant.panel import NoPins, Panel, PanelTrouble, Press
from assistant.panel.panel_output import PanelOutput
from assistant.printing.service import PrintService
from assistant.referee import Referee, RefereeThread
from assistant.referee.bot_driver import BotDriver
from assistant.referee.view import Equipment
from assistant.rules.contract import Games
from assistant.rules.names import as_meant
from assistant.rules.parts import static_folders
from assistant.storage import data_folder, disputes
from assistant.storage.backup import Backups
from assistant.storage.disputes import Disputes
from assistant.storage.history import PHOTO, History
from assistant.storage.journal import JournalError
from assistant.storage.library import Library
from assistant.storage.photos import PhotoStore
from assistant.storage.profile_editor import ProfileEditor
from assistant.storage.syncing import StagedFiles
from assistant.teaching import Teacher
from firmware_cfg.settings import SpeakerSettings
from i18n import tr
from vision.camera_loop import CameraLoop
from vision.frames import Camera
from vision.sightings import Shade
from vision.watcher import Watcher
from web.app import Page, create_app
from web.backups import backup_pages
from web.check import check_pages
from web.device import device_pages
from web.players import player_pages
from web.printing import print_pages
from web.proofs import DieCode, JoinCode
from web.server import Server
from web.teach import teaching_pages

log = logging.getLogger(__name__)

PanelMaker = Callable[[Callable[[Press], object]], Panel]
"""Opens a panel that reports to the given callback. May raise PanelTrouble."""


class CannotStart(Exception):
    """The message says why, and what would help."""


@dataclass(frozen=True)
class Umpire:
    """The running program."""

    referee_thread: RefereeThread
    history: History
    panel: Panel | None
    port: int
    code: str
    """The join code at the start, which shows that a phone is in the room."""


class _Buttons:
    """Takes the panel's presses to where they belong, without making its thread wait."""

    def __init__(self, referee_thread: RefereeThread) -> None:
        self._referee_thread = referee_thread
        self.panel: Panel | None = None
        self.appliance: Appliance | None = None
        self.die_code: DieCode | None = None

    def __call__(self, press: Press) -> None:
        if self.panel:
            self.panel.sound("ack")
        if press == "shutdown":
            threading.Thread(target=self._shut_down, name="shutdown", daemon=True).start()
        elif press == "join":
            if self.die_code:
                self.die_code.show()
                self._referee_thread.announce(tr("The die is blinking a code that lets a new phone in."))
        elif press != "owner":
            self._referee_thread.press(press)
        elif self.appliance:
            self.appliance.owner.allow_new_pin()
            self._referee_thread.announce(tr("A new owner's PIN can now be set on the device page."))

    def _shut_down(self) -> None:
        try:
            if self.appliance:
                self._referee_thread.announce(tr("Shutting down. The game is saved."))
                self.appliance.shut_down()
        except (ValueError, OSError) as error:
            self._referee_thread.announce(str(error))


@contextmanager
def running(
    data: Path,
    *,
    host: str,
    port: int,
    camera: Camera | None,
    panel: PanelMaker | None = None,
    speaker: SpeakerSettings | None = None,
    pages: Sequence[Page] = (),
    host_names: Collection[str] = (),
    seed: str | None = None,
    demo: bool = False,
    games: Games = GAMES,
) -> Iterator[Umpire]:
    """Referee and serve on threads of their own, going on with the game in `data`. Raises CannotStart.

    In a `demo` anyone may join, and the bots are left to the caller, who moves their pieces.
    """
    give_back_large_buffers()
    with ExitStack() as stack:
        watcher = Watcher() if camera else None
        try:
            folder = stack.enter_context(data_folder.opened(data))
            StagedFiles(folder.path).settle(folder.journal.version)
            folder.journal.keep_reserve()
            library = Library(folder.path, games)
            referee = _referee(stack, folder, watcher, seed, library, games)
        except (data_folder.DataFolderError, JournalError) as error:
            raise CannotStart(str(error)) from error
        if not referee.store.profiles.current.all:  # As after an upgrade from a release that had none.
            History(referee.store).make_profiles()
            referee.publish()
        referee_thread = RefereeThread(referee, None if demo else BotDriver(Random()))
        history = History(referee.store, referee_thread.call, folder.path / disputes.FOLDER)
        backups = Backups(referee.store, history, library, referee_thread.announce)
        folder.listeners.append(referee_thread.announce)
        library.when_changed = referee_thread.set_assets
        # The library may be locked by a restore, which in turn waits for the referee's thread.
        saver = stack.enter_context(ThreadPoolExecutor(1, "learned colors"))
        referee.when_learned = lambda shades: saver.submit(_save_learned, library, shades)
        teacher = Teacher(folder.path, library, games, watcher.live_picture if watcher else None)
        teacher.play_learner.photo_of = lambda version: history.picture(f"{PHOTO}{version}")
        referee_thread.listeners.append(teacher.play_learner)
        buttons = _Buttons(referee_thread)
        opened = _open_panel(stack, panel, buttons)
        referee.equipment = Equipment(camera=camera is not None, panel=isinstance(opened, Panel))
        if isinstance(opened, Panel):
            buttons.panel = opened
            buttons.die_code = None if demo else DieCode(opened.blink)  # Anyone can work the demo's panel.
            referee_thread.listeners.append(PanelOutput(opened, referee_thread.current))
        if speaker and speaker.enabled:
            voice = Speaker(referee_thread.current, speaker.device, speaker.language)
            referee_thread.listeners.append(voice)
            stack.callback(voice.stop)
        checked = HealthCheckedCamera(camera) if camera else None
        loop = _camera_loop(checked, watcher, referee_thread) if checked and watcher else None
        code = JoinCode(folder.key, code_salt(data), partial(save_code_salt, data))
        get_picture = partial(live_picture, loop, watcher) if loop and watcher else lambda: None
        appliance = Appliance(
            data,
            host=host,
            port=lambda: server.port,
            code=code.text,
            get_picture=get_picture,
            panel=opened,
            camera=camera,
        )
        buttons.appliance = appliance
        app = create_app(
            referee_thread,
            history,
            folder.key,
            camera=watcher,
            pages=[
                *pages,
                Page(tr("Players"), "/players", player_pages(ProfileEditor(referee.store, history))),
                Page(tr("Will it see my pieces?"), "/check", check_pages(PhotoCheck())),
                Page(tr("Your boxes"), "/teach", teaching_pages(teacher)),
                Page(tr("Backup"), "/backup", backup_pages(backups)),
                Page(tr("Print"), "/print", print_pages(PrintService(games, appliance.join_details), referee_thread)),
                Page(tr("Device"), "/device", device_pages(appliance)),
            ],
            game_folders=static_folders(games),
            addresses=appliance.addresses,
            host_names=host_names,
            demo=demo,
            code=code,
            die=buttons.die_code,
            check_pin=appliance.owner.check,
            clean_name=as_meant,
            troubles=[JournalError],
        )
        try:
            server: Server = Server(app, host, port)
        except OSError as error:
            raise CannotStart(_cannot_listen(host, port, error)) from error
        parts: list[RefereeThread | CameraLoop | Server] = (
            [referee_thread, loop, server] if loop else [referee_thread, server]
        )
        for part in parts:
            part.start()
            stack.callback(part.stop)
        answers = partial(answers_http, server.port, "127.0.0.1" if host in EVERY_ADAPTER else host)
        alive: dict[str, Callable[[], bool]] = {"referee": referee_thread.is_alive, "web server": answers}
        alive |= {"camera": checked.is_alive} if checked else {}
        stack.enter_context(appliance.running(alive))
        yield Umpire(referee_thread, history, buttons.panel, server.port, code.text())


def _referee(
    stack: ExitStack,
    folder: data_folder.DataFolder,
    watcher: Watcher | None,
    seed: str | None,
    library: Library,
    games: Games,
) -> Referee:
    on_dispute = Disputes(folder.path / disputes.FOLDER, watcher.plain_jpeg).keep if watcher else None
    photos = PhotoStore(folder.path / data_folder.PHOTOS, watcher.cutout_jpeg if watcher else None)
    stack.callback(photos.close)
    return Referee(
        games, folder.journal, time.monotonic, seed=seed, on_dispute=on_dispute, photos=photos, assets=library.assets
    )


def _save_learned(library: Library, shades: tuple[Shade, ...]) -> None:
    try:
        library.save_learned(shades)
    except OSError as error:
        log.warning("The colors learned in play cannot be stored: %s", error)


def _open_panel(stack: ExitStack, maker: PanelMaker | None, buttons: _Buttons) -> Panel | PanelTrouble | None:
    if maker is None:
        return None
    try:
        panel = maker(buttons)
    except PanelTrouble as trouble:
        log.log(logging.INFO if isinstance(trouble, NoPins) else logging.ERROR, "No panel: %s", trouble)
        return trouble
    log.info("The panel works through %s", panel.driver)
    stack.callback(panel.close)
    return panel


def _camera_loop(camera: Camera, watcher: Watcher, referee_thread: RefereeThread) -> CameraLoop:
    return CameraLoop(
        lambda: camera,
        watcher,
        watch=lambda: referee_thread.watch,
        when_seen=referee_thread.see,
        when_troubled=lambda why: referee_thread.lose_camera(why) if why else None,
    )


def _cannot_listen(host: str, port: int, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return f"Port {port} is in use by another program. Choose another with --port."
    if error.errno == errno.EACCES:
        return f"This user may not serve on port {port}. Choose one above 1023 with --port."
    return f"Cannot serve on {host}, port {port}: {error.strerror or error}. Check --host."


def wait_for(stop: threading.Event) -> None:
    """A signal may reach any thread, and its handler runs only when the main one wakes. So that one never blocks."""
    while not stop.is_set():
        time.sleep(0.1)


@contextmanager
def stop_requests() -> Iterator[threading.Event]:
    """An event that Ctrl-C or systemd's SIGTERM sets, so that the program ends in good order."""
    stop = threading.Event()
    before = {number: signal.signal(number, lambda *_: stop.set()) for number in (signal.SIGINT, signal.SIGTERM)}
    try:
        yield stop
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
