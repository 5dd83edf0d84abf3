"""A walk through Survival's screens with one pad."""

from support import input_scripts
from support.online_tour import LONG_NAME, Friend

from riftrune.match.mode_specs import MODE_SPECS
from riftrune.modes.coop.rules.challenge_definitions import MAX_DEPTH
from riftrune.modes.coop.rules.definitions import SKILLS
from riftrune.modes.survival import records
from riftrune.modes.survival.rules import party
from riftrune.modes.survival.rules.builds.boon_definitions import BOONS
from riftrune.modes.survival.rules.mode import survival_of
from riftrune.online.messages import PlayerPrefs
from riftrune.profile.career.workshop import CARDS_KEY, shards_prefix
from riftrune.screens.screen import INPUT_LOCKOUT_TICKS
from riftrune.sim.buttons import DOWN, LEFT, RIGHT, SELECT, START, UP, A, B, R, Y
from riftrune.sim.combat import health

BOSS_CODE = UP, UP, DOWN, DOWN, LEFT, RIGHT, LEFT, RIGHT, Y


def state_of(run):
    return survival_of(run.world).state


def fight(run, until, patience=20_000):
    """A bot's buttons for the first person, without its aim. Only a slow tap takes a card."""
    bot = MODE_SPECS["survival"].new_bot(run.people[0], "master", 1)
    for tick in range(patience):
        if until():
            return
        is_choosing = state_of(run).survivors[run.people[0]].offer
        yield B * (tick % 100 == 0) if is_choosing else bot(run.world) & (START - 1)
    raise AssertionError("fought in vain")


def type_seed(couch):
    """From the camp to the lobby, with the seed 1."""
    couch.choose("camp.seed")
    couch.tap(B, START)


def set_out(couch, *other_pads):
    """From the lobby to the first tick of a run."""
    for pad in other_pads:
        couch.tap(B, pad=pad)
    for pad in (couch.pad, *other_pads):
        couch.tap(START, pad=pad)
    couch.wait_for("RunScreen")
    return couch.game.top


def start_run(couch, *other_pads):
    """From the main menu to the first tick of wave 1, with the seed 1."""
    couch.choose("main.survival")
    type_seed(couch)
    screen = set_out(couch, *other_pads)
    couch.play(input_scripts.wait_for(lambda: state_of(screen).phase == "wave"))
    return screen


def open_online_lobby(couch):
    couch.choose("main.online")
    couch.tap(R)
    couch.choose("online.mode.label", "online.start.label")
    couch.tick(5)
    couch.game.top.online.hosting.host.options.seed = 1
    return couch.game.top


def give_up(couch):
    couch.tap(START)
    couch.choose("run.give_up")
    couch.tap(B)
    couch.tick(INPUT_LOCKOUT_TICKS)


def camp(couch):
    game, progress = couch.game, couch.game.home.progress
    couch.choose("main.survival")
    yield "camp_new"
    progress.reach(shards_prefix("survival") + "earlier", 400)
    for card in ("whetstone", "troll_blood", "hourglass", "sands_of_time"):
        progress.mark(CARDS_KEY, card)
    couch.choose("armoury.tab.workshop")
    for _ in game.top.page.grid.items():
        couch.tap(B, RIGHT)
        yield "workshop"
    couch.tap(Y, R)
    for _ in game.top.page.grid.items():
        couch.tap(RIGHT, B)
        yield "cards"
    couch.tap(R)
    for _ in game.top.page.grid.items():
        yield "ultimate"
        couch.tap(B, RIGHT)
    couch.tap(R)
    for _ in game.top.page.entries:
        yield "stats"
        couch.tap(DOWN)
    couch.tap(R)
    for _ in game.top.page.standings[::6]:
        yield "challenges"
        couch.tap(RIGHT)
    couch.tap(R)
    yield "records"
    couch.tap(A)
    yield "camp"
    couch.tap(A)


def run(couch):
    """With a bot: a level-up, saving and resuming, and the summary."""
    game = couch.game
    couch.choose("main.survival")
    type_seed(couch)
    couch.tap(DOWN, DOWN, LEFT)
    yield "party_lobby"
    screen = set_out(couch)
    couch.tick(100)
    yield "run_hint"
    couch.play(fight(screen, lambda: state_of(screen).survivors[0].offer))
    couch.tick(30)
    yield "level_up"
    couch.play(fight(screen, lambda: not survival_of(screen.world).is_paused))
    input_scripts.dismiss_toasts(game)
    couch.tap(SELECT, R, R)
    yield "survival_moves"
    couch.tap(A, START)
    yield "run_pause"
    couch.choose("run.build")
    yield "build"
    couch.tap(R)
    yield "build_stats"
    couch.tap(R)
    yield "build_recipes"
    couch.tap(A)
    couch.choose("run.save_and_quit")
    input_scripts.dismiss_toasts(game)
    yield "camp_saved"
    couch.tap(B, A)
    couch.tick(5)
    give_up(couch)
    input_scripts.dismiss_toasts(game)
    yield "summary"
    couch.tap(R)
    yield "summary_of_bot"
    couch.tap(LEFT, B)
    game.services.party.seat_bots([])


def veteran(couch):
    """The fullest that the pages get: a late run of four, with every skill and huge figures."""
    game = couch.game
    game.services.party.seat_bots(["beginner"] * 3)
    couch.choose("main.survival", "camp.daily")
    screen = set_out(couch)
    world, state = screen.world, state_of(screen)
    couch.tick(200)
    own, catalog = state.survivors[0], world.catalog
    own.skills = {skill.id: skill.levels for skill in catalog[SKILLS].values()}
    state.wave, state.waves_cleared, state.bosses_beaten, state.level = 71, 70, 7, 88
    state.is_won, own.feats.idle_frames = True, 0
    state.frames, state.kills = 250_000, dict.fromkeys(catalog.enemies, 98_765)
    dealers = enumerate([*catalog.spells, *catalog.abilities], start=1)
    own.tally.damage_by_source = {name: 10**12 // rank**2 for rank, name in dealers}
    own.boons = {name: 1 + number % 3 for number, name in enumerate(list(catalog[BOONS])[::4])}
    party.equip(world, state, 0)
    couch.tap(START)
    couch.choose("run.build")
    for _ in game.top.page.grid.items():
        yield "full_build"
        couch.tap(RIGHT)
    couch.tap(R)
    for _ in game.top.page.entries:
        yield "full_stats"
        couch.tap(DOWN)
    while game.top.tabs.name != "boons":
        couch.tap(R)
    for _ in game.top.page.grid.items():
        yield "full_boons"
        couch.tap(RIGHT)
    couch.tap(A, A)
    give_up(couch)
    input_scripts.dismiss_toasts(game)
    couch.tick(240)
    yield "full_summary"
    couch.tap(Y)
    yield "full_summary_damage"
    couch.tap(A)
    yield "full_camp"
    couch.choose("armoury.tab.records")
    yield "full_records"
    couch.tap(R)
    yield "depths"
    couch.tap(A, A)
    game.services.party.seat_bots([])


def deepest(couch):
    records.add_record(couch.game.home.progress, "ram", MAX_DEPTH, records.DepthRecord(71, True))
    records.choose_depth(couch.game.home.progress, MAX_DEPTH - 1)
    couch.choose("main.survival")
    couch.tap(RIGHT)
    yield "deep_camp"
    couch.tap(B)
    state_of(set_out(couch)).survivors[0].boons = {"firewall": 1}
    couch.tick(200)
    yield "depth_rules"
    couch.tap(START)
    couch.choose("run.build")
    while couch.game.top.tabs.name != "depth":
        couch.tap(R)
    input_scripts.dismiss_toasts(couch.game)
    yield "depth_page"
    couch.tap(A, A)
    give_up(couch)
    couch.tick(240)
    couch.tap(A, A)
    records.choose_depth(couch.game.home.progress, 0)


def boss_mode(couch):
    couch.tap(*BOSS_CODE)
    for _ in couch.game.top.waves:
        yield "boss_list"
        couch.tap(RIGHT)
    couch.tap(B)
    yield "boss_lobby"
    screen = set_out(couch)
    couch.tick(300)
    health.kill(screen.world, 0)
    couch.play(input_scripts.wait_for(lambda: couch.game.top is not screen))
    couch.tick(INPUT_LOCKOUT_TICKS)
    yield "boss_summary"
    couch.tap(A, A)


def online(couch):
    lobby = open_online_lobby(couch)
    couch.companions = [Friend(lobby.online.hosting, [PlayerPrefs(LONG_NAME, "claw", ready=True)])]
    couch.tick(10)
    yield "online_party"
    couch.tap(B)
    couch.wait_for("RunScreen")
    couch.tick(100)
    yield "online_run"
    couch.tap(START)
    yield "online_run_pause"
    couch.choose("run.save_and_end")
    couch.companions = []
    yield "camp_with_online_run"
    couch.tap(A)
