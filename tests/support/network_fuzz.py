"""A fuzzer for the handshake and for each decoder of network input.

Each takes a seeded generator, and yields one outcome for each case. Any exception is a finding.
Messages are made from the types in `ToHost` and `ToGuest`, so a new one is fuzzed at once.
"""

import re
import tomllib
import zlib
from copy import copy
from functools import cache, partial
from itertools import count
from random import Random
from unittest.mock import patch

from msgspec import inspect, msgpack
from msgspec.structs import replace
from support import fuzz, survival_mix
from support.mods_tour import GUIDE_FILES
from support.typed_values import value_of

from riftrune.content import mods
from riftrune.content.loader import built_in_catalog
from riftrune.engine.errors import BadInputError
from riftrune.engine.rollback.packets import BadPacketError
from riftrune.engine.transport import enet_port
from riftrune.engine.transport.chunk_stream import ChunkReader
from riftrune.engine.transport.identity import Identity
from riftrune.engine.transport.link import LinkEvent, MemoryLink
from riftrune.engine.transport.pake import Pake
from riftrune.engine.transport.rate_limiter import GUEST_LIMITS, RateLimiter, chunks_of
from riftrune.engine.transport.secure_link import SecureLink
from riftrune.match import snapshots
from riftrune.match.mode_specs import MODE_SPECS, new_world, setup_union
from riftrune.match.session import Session
from riftrune.online import messages
from riftrune.online.guest import Guest
from riftrune.online.host import Host
from riftrune.online.lobby import HostOptions
from riftrune.online.messages import BadMessageError, PlayerPrefs
from riftrune.online.simulation import PACKETS
from riftrune.sim.definitions.catalog import Mod
from riftrune.sim.rng import Rng
from riftrune.sim.world import step

MODES = ("arena", "survival", "tavern")
ENDS_A_CONNECTION = {"refused", "Leave", "Goodbye", "Hello", "PakeStart", "UseMods"}
HOST_KEY, GUEST_KEY = Identity(b"h" * 32), Identity(b"g" * 32)


@cache
def message_types(to_host):
    return inspect.type_info(messages.ToHost if to_host else messages.ToGuest[setup_union()])


class Game:
    """A host and one guest, whose messages can be replaced on their way."""

    def __init__(self, mode="arena", password="", is_ready=True):
        options = HostOptions(MODE_SPECS[mode].online_rules, seed=1, bots=["beginner"])
        self.host = Host(built_in_catalog(), options, password, HOST_KEY)
        self.prefs = [PlayerPrefs("Ann", ready=is_ready)]
        self.is_local = True  # then no limit on calls applies
        self.guest = None

    def join(self, password=""):
        catalog, prefs = self.host.catalog, lambda mode: self.prefs
        self.guest = Guest(catalog, self._connect, prefs, "Ann", password, GUEST_KEY)
        return self

    def tick(self):
        self.host.tick()
        self.guest.tick()

    def until(self, condition, patience=200):
        for _ in range(patience):
            if condition():
                break
            self.tick()
        return self

    def _connect(self):
        link = self.link = MemoryLink()
        link.other.is_local = self.is_local
        self.host.accept(link.other)
        return link


@cache
def overheard():
    """By direction and reliability, what is truly said in a short match of each mode."""
    said, send = {}, SecureLink.send

    def note(link, data, reliable):
        said.setdefault((link.transport is game.link, reliable), []).append(data)
        send(link, data, reliable)

    with patch.object(SecureLink, "send", note):
        for mode in MODES:
            game = Game(mode)
            game.host.options.last_tick = 40
            match = game.join().until(lambda game=game: game.guest.match).guest.match
            match.players = {0: lambda world: world.state.tick % 64}
            game.until(lambda match=match: match.sync_layer.tick > 5)
            match.sync_layer.confirmed.state.last_id += 1
            game.until(lambda match=match: match.is_finished)
    return said


def message(lots, to_host):
    """Made from a type or overheard, and then often spoiled."""
    if is_made := lots.random() < 0.6:
        data = msgpack.encode(value_of(lots, message_types(to_host)))
    else:
        data = lots.choice(overheard()[to_host, True])
    roll = lots.random()
    if roll < 0.1:
        return fuzz.spoiled_bytes(lots, data)
    return fuzz.spoiled_msgpack(lots, data) if roll < (0.3 if is_made else 0.95) else data


def datagram(lots, to_host):
    return fuzz.spoiled_bytes(lots, lots.choice(overheard()[to_host, False]))


def outcome_of(decode, data, refusal):
    try:
        decoded = decode(data)
        return "taken" if decoded is None else type(decoded).__name__
    except refusal:
        return "refused"


def decoded_messages(lots, to_host):
    decode = messages.decode_to_host if to_host else messages.decode_to_guest
    while True:
        yield outcome_of(decode, message(lots, to_host), BadMessageError)


def decoded_inputs(lots, to_host):
    decode = PACKETS.decode_client if to_host else PACKETS.decode_host
    while True:
        yield outcome_of(decode, datagram(lots, to_host), BadPacketError)


def handshakes(lots, to_host):
    """One message of a true handshake is replaced, before or after it is encrypted."""
    while True:
        password = "rune" if lots.random() < 0.02 else ""
        typed = lots.choice((password, password, "ruin")) if password else ""
        game = Game(password=password, is_ready=False)
        game.is_local = False
        layer = lots.choice((MemoryLink, SecureLink))
        numbers, victim = (
            count(),
            lots.randrange((1 if layer is SecureLink else 3) + bool(password)),
        )

        def send(link, data, reliable, game=game, rest=(layer.send, numbers, victim)):
            passed_on, numbers, victim = rest
            is_from_guest = getattr(link, "transport", link) is game.link
            if is_from_guest == to_host and next(numbers) == victim:
                spoiled = fuzz.spoiled_bytes(lots, data)
                is_plain = isinstance(link, SecureLink) and lots.random() < 0.7
                spoiled = fuzz.spoiled_msgpack(lots, data) if is_plain else spoiled
                data = message(lots, to_host) if lots.random() < 0.4 else spoiled
                reliable = lots.random() < 0.95
            passed_on(link, data, reliable)

        with patch.object(layer, "send", send):
            guest = game.join(typed).guest
            first = game.link
            game.until(
                lambda g=game, old=first: g.guest.ending or g.guest.lobby or g.link is not old, 8
            )
        assert typed == password or not game.host.members
        yield guest.ending.reason if guest.ending else "in" if guest.lobby else "not in"


def likely_taken(lots, to_host, reliable):
    """Mostly what decodes, and seldom a farewell, since each new connection costs time."""
    decoders = {
        True: (messages.decode_to_guest, messages.decode_to_host),
        False: (PACKETS.decode_host, PACKETS.decode_client),
    }
    while True:
        data = (message if reliable else datagram)(lots, to_host)
        kind = outcome_of(decoders[reliable][to_host], data, ValueError)
        if kind not in ENDS_A_CONNECTION or lots.random() < 0.02:
            return data


def messages_in_a_game(lots, to_host):
    """In lobbies and matches of each mode. Whoever is dropped joins again."""
    for mode in iter(lambda: lots.choice(MODES), None):
        game = Game(mode, is_ready=lots.random() < 0.7).join()
        game.until(lambda game=game: game.guest.match, 200 if game.prefs[0].ready else 6)
        for _ in range(200):
            for _ in range(2):
                if not (game.guest.is_connected and game.host.members):
                    game.guest.leave()
                    game.host.close()
                    game.join().until(lambda game=game: game.guest.lobby or game.guest.ending)
            link = game.guest._link if to_host else game.host.members[-1].link
            reliable = lots.random() < 0.8
            link.send(likely_taken(lots, to_host, reliable), reliable)
            game.tick()
            yield "taken" if game.guest.is_connected else "dropped"


def secured_pair():
    near = MemoryLink()
    caller, listener = SecureLink(near, GUEST_KEY), SecureLink(near.other, HOST_KEY)
    listener.listen(b"preamble", b"")
    caller.call(caller.receive()[-1].data)
    listener.receive(), caller.receive(), listener.receive()
    return caller, listener


def encrypted_packets(lots):
    """Nothing but what was sent is ever passed on."""
    caller, listener = secured_pair()
    while True:
        said = lots.randbytes(lots.randrange(80))
        caller.send(said, reliable=lots.random() < 0.1)
        (sent,) = listener.transport.receive()
        changed = LinkEvent(sent.kind, fuzz.spoiled_bytes(lots, sent.data))
        listener.transport.inbox.extend([changed, sent, sent])
        heard = listener.receive()
        assert heard in ([(sent.kind, said)], [("altered", b"")])
        if heard[0].kind == "altered":
            caller, listener = secured_pair()
        yield heard[0].kind


def password_shares(lots):
    true, started = (Pake("rune", b"session", is_caller) for is_caller in (True, False))
    low_order = [b"A" + y.to_bytes(32, "little") for y in (0, 1, 2**255 - 20, 2**255 - 18)]
    while True:
        pake = copy(started)
        pake._spake = copy(started._spake)
        odd = lots.choice((*low_order, started.share, b"A" + lots.randbytes(32)))
        share = odd if lots.random() < 0.1 else fuzz.spoiled_bytes(lots, true.share)
        yield outcome_of(pake.finish, share, ValueError)


def announcements(lots):
    kind = inspect.type_info(messages.ServerInfo)
    while True:
        spoil = lots.choice((fuzz.spoiled_bytes, fuzz.spoiled_msgpack))
        data = spoil(lots, msgpack.encode(value_of(lots, kind)))
        yield "taken" if messages.decode_server_info(b"riftrune" + data) else "refused"


def enet_datagrams(lots):
    commands = b"\x01" + bytes(7), b"\x02" + bytes(47), b"\x06\0\0\0\0\x02hi", b"\x09" + bytes(7)
    while True:
        data = fuzz.spoiled_bytes(lots, b"\0\0" + b"".join(lots.choices(commands, k=3)))
        found = enet_port.commands_in(data)
        assert not {8, 12} & {command for command, _ in found}  # fragments
        yield "taken" if found else "refused"


def chunks(lots, is_stream):
    """A reliable message's pieces: one by one from ENet and Steam, and as a stream from iroh."""
    while True:
        limiter = RateLimiter(GUEST_LIMITS)
        pieces = list(chunks_of(bytes(lots.randrange(6000))))
        if is_stream:
            stream = b"".join(len(piece).to_bytes(2) + piece for piece in pieces)
            is_taken = ChunkReader(limiter).add(fuzz.spoiled_bytes(lots, stream), 0)
        else:
            is_taken = all(limiter.add(fuzz.spoiled_bytes(lots, one), True, 0) for one in pieces)
        assert all(len(event.data) <= GUEST_LIMITS.message_bytes for event in limiter.take())
        yield "taken" if is_taken else "refused"


def bot_session(mode, rules):
    kit, catalog = MODE_SPECS[mode], built_in_catalog()
    entrants = tuple(kit.new_entrant(weapon, None, None) for weapon in list(catalog.weapons)[:4])
    if mode == "survival":
        rng = Rng(rules.get("seed", 1))
        entrants = survival_mix.with_builds(catalog, rng, entrants)
        scene = {} if rules.get("boss_mode") else survival_mix.busy_field(catalog, rng)
        rules = scene | {"depth": survival_mix.deepest(catalog)} | rules
    setup = replace(kit.online_rules, **{"entrants": entrants} | rules)
    return Session(new_world(catalog, setup), [kit.new_bot(n, "master", 1) for n in range(4)])


def spoiled_snapshot(lots, snapshot):
    roll = lots.random()
    if roll < 0.05:
        return fuzz.spoiled_bytes(lots, zlib.compress(msgpack.encode(snapshot), 1))
    part = lots.choice(("rows", "rows", "state", "state", "mode"))
    spoil = fuzz.spoiled_rows if part == "rows" else fuzz.spoiled_msgpack
    changed = (fuzz.spoiled_bytes if roll < 0.1 else spoil)(lots, getattr(snapshot, part))
    return zlib.compress(msgpack.encode(snapshot._replace(**{part: changed})), 0)


def world_snapshots(lots):
    """One that is taken must also play."""
    for mode in iter(lambda: lots.choice(MODES), None):
        session = bot_session(mode, {"seed": lots.getrandbits(32)})
        for _ in range(10):
            for _ in range(60):
                session.tick()
            true = session.world.snapshot()
            for _ in range(200):
                unpack = partial(snapshots.unpack, session.world)
                outcome = outcome_of(
                    unpack, spoiled_snapshot(lots, true), snapshots.BadSnapshotError
                )
                if outcome != "refused":
                    step(session.world, [lots.getrandbits(12) for _ in range(4)])
                yield outcome
            session.world.restore(true)


def carried_mods(lots):
    """The modding guide's examples, spoiled, as a host would send them."""
    files = [(name, text) for name, text in GUIDE_FILES.items() if name.endswith(".toml")]
    while True:
        name, text = lots.choice(files)
        if lots.random() < 0.1:
            numbers = list(re.finditer(r"\d+", text))
            at = lots.choice(numbers).span() if numbers else (0, 0)
            text = f"{text[: at[0]]}{fuzz.odd_number(lots, 0)}{text[at[1] :]}"
        else:
            text = fuzz.spoiled_bytes(lots, text.encode()).decode(errors="replace")
        # What is still TOML takes a whole load, and so is tried less often.
        if outcome_of(tomllib.loads, text, ValueError) != "refused" and lots.random() < 0.85:
            continue
        yield outcome_of(mods.catalog_with, (Mod("m", ((name, text),)),), BadInputError)


def _both_ways(name, fuzzer):
    sides = {"host": True, "guest": False}
    return {f"{name}_to_{side}": partial(fuzzer, to_host=flag) for side, flag in sides.items()}


FUZZERS = {
    **_both_ways("handshake", handshakes),
    "password": password_shares,
    "encrypted": encrypted_packets,
    **_both_ways("messages", decoded_messages),
    **_both_ways("inputs", decoded_inputs),
    **_both_ways("game", messages_in_a_game),
    "snapshots": world_snapshots,
    "mods": carried_mods,
    "announcements": announcements,
    "enet": enet_datagrams,
    "chunks": partial(chunks, is_stream=False),
    "stream": partial(chunks, is_stream=True),
}


def outcomes(name, seed=1):
    return FUZZERS[name](Random(f"{name} {seed}"))
