import json
from collections import Counter
from html.parser import HTMLParser

import pytest
from rich.console import Console

from riftrune.cli.main import app
from riftrune.content.loader import built_in_catalog
from riftrune.devtools.balance import arena as arena_balance
from riftrune.devtools.balance import duels
from riftrune.devtools.balance.arena import fight_figures, run_balance, summarise
from riftrune.devtools.balance.arena_tables import tables
from riftrune.devtools.balance.arena_targets import misses_of, targets_of, texts_of
from riftrune.devtools.balance.duels import Death, Duel, DuelResult, Side, plan_challenge, plan_duel
from riftrune.devtools.balance.figures import ratio, share
from riftrune.devtools.balance.html_report import html_of
from riftrune.devtools.balance.lazy_players import LAZY_PLAYERS
from riftrune.engine.errors import BadInputError
from riftrune.sim.events import Hit
from riftrune.sim.rows import NOBODY
from riftrune.sim.units import FPS


def outcome(levels, winner, frames=600, deaths=(), casts=(), damage=()):
    sides = Side(levels[0], "blade", 0), Side(levels[1], "claw", 3)
    duel = Duel("crucible", 1, sides)
    counts = Counter(casts), Counter(damage), Counter(["melt", "melt", "boil"])
    return DuelResult(duel, winner, frames, False, list(deaths), *counts)


def counts(entry):
    return entry["count"], entry["of"]


@pytest.mark.parametrize(
    ("count", "of", "low", "high"), [(8, 10, 0.4902, 0.9433), (0, 10, 0, 0.2775), (5, 5, 0.5655, 1)]
)
def test_a_share_has_wilsons_interval(count, of, low, high):
    entry = share([True] * count + [False] * (of - count))
    assert entry == {"count": count, "of": of, "rate": count / of, "low": low, "high": high}


def test_a_share_of_nothing_has_no_rate():
    assert share([]) == {"count": 0, "of": 0, "rate": None, "low": 0, "high": 1}


def test_a_ratios_interval_counts_duels():
    # A mean of 4 with a standard error of 2 / sqrt(3).
    assert ratio([(2, 1), (4, 1), (6, 1)], 99) == {"rate": 4, "low": 1.7368, "high": 6.2632}
    assert ratio([(1, 4)], 1) == {"rate": 0.25, "low": 0, "high": 1}
    assert ratio([(0, 0)], 1)["rate"] is None


def test_with_a_level_every_duel_is_at_that_level():
    planned = [plan_duel(1, number, "expert") for number in range(8)]
    assert {side.player for duel in planned for side in duel.sides} == {"expert"}
    assert set(Counter(duel.arena for duel in planned).values()) == {2}


def test_every_step_of_the_ladder_is_played_on_every_arena_from_both_seats():
    planned = [plan_duel(1, number) for number in range(56)]
    uneven = {(d.arena, d.sides[0].player, d.sides[1].player) for d in planned if not d.is_even}
    assert len(uneven) == 3 * 4 * 2
    for first, second in (duel.sides for duel in planned if duel.is_even):
        assert first.weapon != second.weapon and first.spawn != second.spawn


def test_outcomes_are_counted_where_they_belong():
    result = summarise(
        [
            outcome(("normal", "expert"), 1, deaths=[Death("normal", True, False)]),
            outcome(("expert", "normal"), 1, frames=60, deaths=[Death("expert", True, True)]),
            outcome(("expert", "master"), NOBODY, casts={"meteor": 2}, damage={"meteor": 30}),
            outcome(("master", "master"), 1, damage={"claw.light": 90}),
            outcome(("normal", "normal"), NOBODY, frames=arena_balance.STALL_FRAMES),
        ],
        built_in_catalog(),
    )
    ladder = {level: counts(entry) for level, entry in result["ladder"].items()}
    assert ladder == {"normal": (0, 0), "expert": (1, 2), "master": (0, 1)}
    assert [counts(result["weapons"][weapon]) for weapon in ("blade", "claw")] == [(0, 2), (1, 2)]
    assert list(map(counts, result["spawns"]["crucible"])) == [(0, 2), (0, 0), (0, 0), (1, 2)]
    meteor = result["spells"]["meteor"]
    assert (meteor["casts"], meteor["damage_share"], counts(meteor["used"])) == (2, 0.25, (1, 5))
    assert meteor["spell_damage"]["rate"] == 1
    crucible = result["arenas"]["crucible"]
    assert (crucible["seconds"]["rate"], counts(crucible["weapons"]["claw"])) == (66.2, (1, 2))
    assert [arena["symmetric"] for arena in result["arenas"].values()] == [True, True, False, True]
    assert [counts(entry) for entry in result["unforced_falls"].values()][1:3] == [(1, 1), (0, 1)]
    assert result["round_seconds"] == {"min": 1, "median": 10, "max": 300}
    assert (result["draws"], result["stalls"]) == (1, 1)


def test_a_duel_that_does_not_end_is_a_stall(monkeypatch):
    for module in (arena_balance, duels):
        monkeypatch.setattr(module, "STALL_FRAMES", 30)
    assert run_balance(2)["stalls"] == 2


@pytest.mark.slow
def test_the_result_is_json_and_depends_on_the_seed_but_not_on_the_workers():
    progress = []
    alone = run_balance(7, 5, lambda *done: progress.append(done), workers=1)
    assert progress == [(done, 8) for done in range(1, 9)], "one is between the two Masters"
    assert json.loads(json.dumps(alone)) == alone == run_balance(7, 5, workers=2)
    assert alone["spells"] != run_balance(7, 6)["spells"]


def test_the_tables_show_even_a_single_match():
    console = Console(width=80, record=True)
    console.print(*tables(run_balance(1)))
    text = console.export_text()
    for expected in ("normal", "shield_arm", "void_ring 4", "sun_lance", "0 of 0", "stalls"):
        assert expected in text


def test_the_targets_name_who_misses_them():
    casts, damage = {"meteor": 1, "glacier": 1}, {"meteor": 70, "glacier": 30, "claw.light": 900}
    played = [outcome(("expert",) * 2, int(n < 14), casts=casts, damage=damage) for n in range(25)]
    misses = misses_of(summarise(played, built_in_catalog()) | {"level": "expert"})
    assert misses["weapons"] == ["staff", "cannon", "shield_arm"], "44% and 56% pass"
    assert "crucible 4" in misses["spawns"] and "crucible 1" not in misses["spawns"]
    assert not any("foundry" in spawn for spawn in misses["spawns"])
    assert (sorted(misses["spell_damage"], reverse=True), len(misses["spells_used"])) == (
        ["meteor", "glacier"],
        16,
    )


def test_the_figures_of_the_fight_stand_beside_their_targets():
    experts, catalog = ("expert", "expert"), built_in_catalog()
    deaths = [Death("expert", *how) for how in [(True, True), (True, False), *[(False, True)] * 3]]
    played = [outcome(experts, 0, 1800, [d], damage={"claw.light": 3, "burn": 1}) for d in deaths]
    played.append(outcome(("normal", "normal"), 0, deaths=[Death("normal", True, False)]))
    result = summarise(played, catalog) | {"fight": fight_figures(played, "expert", catalog)}
    result["lazy"] = {"mash": {"beginner": share([True]), "expert": share([True, False])}}
    rows = {row["id"]: texts_of(row)[1:] for row in targets_of(result)}
    assert rows["falls"] == ("40%", "25-45%", "met")
    assert rows["forced_falls"] == ("50%", "at least 80%", "missed")
    assert rows["weapon_damage"] == ("75%", "30-50%", "missed")
    assert rows["median_seconds"] == ("30 s", "25-45 s", "met")
    assert rows["reactions"] == ("3", "at least 3", "met")
    assert rows["reaction_kinds"] == ("2", f"at least {len(catalog.reactions)}", "missed")
    assert rows["mash beginner"] == ("100%", "at least 50%", "met")
    assert rows["mash expert"] == ("50%", "at most 35%", "missed")
    assert rows["staff"] == ("-", "42-58%", "not measured")


def test_a_lazy_player_may_bring_an_arena_and_a_build_that_its_foe_gets_too():
    for name, lazy in LAZY_PLAYERS.items():
        duel = plan_challenge(1, 0, (name, "expert"))
        assert duel.arena == (lazy.arena or plan_challenge(1, 0, ("master", "expert")).arena)
        if lazy.choices:
            assert {(s.weapon, s.choices) for s in duel.sides} == {(lazy.weapon, lazy.choices)}


def test_one_lazy_player_can_be_run_alone():
    result = run_balance(2, level="beginner", part="mash")
    assert result["lazy"]["mash"]["beginner"]["of"] == 2
    assert (list(result["misses"]), len(result["targets"])) == (["lazy"], 1)
    assert "mash beats beginner" in Page(html_of(result)).text


@pytest.mark.slow
@pytest.mark.parametrize("name", LAZY_PLAYERS)
def test_each_lazy_player_hurts_a_beginner(name):
    def dealt(number):
        session = duels.start_duel(plan_challenge(1, number, (name, "beginner")))
        ticks = (session.tick() for _ in range(30 * FPS))
        return any(isinstance(e, Hit) and e.player == 0 for events in ticks for e in events)

    assert any(map(dealt, range(4)))


@pytest.mark.slow
def test_content_folders_reach_the_duels(tmp_path):
    (tmp_path / "mod.toml").write_text('[weapon.axe]\ninherits = "blade"\n')
    assert run_balance(6, level="beginner", content=(tmp_path,))["weapons"]["axe"]["of"] > 0


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = Counter(), ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.update([tag, *(name for name, _ in attributes)])

    def handle_data(self, data):
        self.text += data


def test_names_stay_text_in_the_report():
    result, name = run_balance(2), "<script src=x>&amp;'</script>"
    renamed = json.dumps(result)
    for known in ("cannon", "meteor", "void_ring"):
        renamed = renamed.replace(known, name)
    plain, page = Page(html_of(result)), Page(html_of(json.loads(renamed)))
    assert page.tags == plain.tags and not {"script", "src", "href"} & set(page.tags)
    assert page.text.count(name) == sum(map(plain.text.count, ("cannon", "meteor", "void_ring")))


@pytest.mark.slow
def test_the_command_writes_the_report_of_what_it_prints(tmp_path, capsys):
    line = "balance --matches 3 --level Expert --json --html"
    app([*line.split(), str(tmp_path / "a.html")], standalone_mode=False)
    result = json.loads(capsys.readouterr().out)
    text = Page((tmp_path / "a.html").read_text("utf-8")).text
    assert result["level"] == "expert"
    assert f"fireball{result['spells']['fireball']['spell_damage']['rate']:.1%}" in text


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--level godlike", "--level: unknown bot level"),
        ("--mode survival --level expert", "for the Arena"),
        ("--part idler", "--part: unknown part"),
        ("--mode tavern --part lazy", "never_building"),
        ("--mode survival --part lazy", "never_casting"),
        ("--html nowhere/a.html", "cannot write the report"),
    ],
)
def test_wrong_flags_are_refused_before_any_duel(flags, message, monkeypatch):
    monkeypatch.setattr(arena_balance, "run_balance", None)
    with pytest.raises(BadInputError, match=message):
        app(["balance", *flags.split()])
