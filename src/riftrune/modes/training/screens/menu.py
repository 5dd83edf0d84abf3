"""The lab's pause menu: commands, the dummy, rules, displays and trials."""

from collections.abc import Callable
from functools import partial
from typing import Final

from riftrune.engine.input.menu import Action, Press
from riftrune.engine.render.frame import Rect
from riftrune.engine.widgets.menu import Menu, Row, Tabs, cycle
from riftrune.engine.widgets.painter import Painter
from riftrune.engine.widgets.theme import MUTED
from riftrune.modes.training.rules.combo_trials import ComboTrial
from riftrune.modes.training.screens import hud
from riftrune.modes.training.screens.combo_steps import Step, draw_steps, steps_of
from riftrune.modes.training.screens.hud import LabControls
from riftrune.modes.training.screens.sessions import RIVALS, Practice, TakeoverSession, level_named
from riftrune.modes.training.screens.shortcuts import Command
from riftrune.presentation.hud import icons
from riftrune.screens.motion_guide import arrows_of, draw_motion_guide
from riftrune.screens.screen import MARGIN, TABS_RECT, ProfileServices, Screen
from riftrune.sim.definitions.moves import Spell
from riftrune.sim.units import FPS

_LIST: Final = Rect(MARGIN + 24, 170, 740, 406)
_SIDE: Final = Rect(MARGIN + 800, 152, 360, 442)


class LabMenu(Screen[ProfileServices]):
    def __init__(self, services: ProfileServices, lab: LabControls) -> None:
        super().__init__(services)
        self._lab = lab
        names = (
            ["lab", "dummy", "rules", "display", "trials", "combos"] if lab.practice else ["lab"]
        )
        names += ["display"] * (lab.shows_frame_data and not lab.practice)
        self.menu = Menu(services.feedback, self._rows)
        self.tabs = Tabs(services.feedback, names, lambda: self.menu.focus(0))
        if lab.practice and lab.practice.trial:
            trial = lab.practice.trial
            self.tabs.name = "combos" if isinstance(trial, ComboTrial) else "trials"
            self.menu.index = 1 + lab.practice.trial_ids.index(trial.id)
            self.menu.index += self.tabs.name == "combos"

    def press(self, press: Press) -> None:
        if press.action in ("back", "start"):
            self.leave()
        elif press.action == "x" and (chosen := self._chosen_spell or self._chosen_combo):
            self._begin(chosen.id)
            self._lab.run_command("show")
        else:
            self.tabs.press(press.action)
            self.menu.press(press.action)

    def close(self) -> None:
        self.services.save_soon()

    def draw(self, painter: Painter) -> None:
        tr = self.tr
        self.draw_title(painter, tr("main.training" if self._lab.practice else "lab.taken_over"))
        self.tabs.draw(painter, TABS_RECT, lambda tab: tr(f"lab.tab.{tab}"), self.key)
        painter.panel(Rect(MARGIN, 152, 788, 442))
        self.menu.draw(painter, _LIST)
        painter.panel(_SIDE)
        prompts: list[tuple[Action, str]] = [("confirm", "choose"), ("back", "resume")]
        if spell := self._chosen_spell:
            self._draw_spell(painter, spell)
            prompts.insert(1, ("x", "demonstrate"))
        elif combo := self._chosen_combo:
            area = Rect(_SIDE.left + 24, _SIDE.top + 28, _SIDE.width - 48, _SIDE.height - 56)
            draw_steps(painter, area, self._steps(combo), 0, hud.keys_of(self._lab))
            prompts.insert(1, ("x", "demonstrate"))
        elif self.tabs.name == "display":
            hud.draw_legend(painter, tr, _SIDE)
        else:
            hud.draw_shortcuts(painter, self._lab, _SIDE, is_complete=True)
        self.draw_hint(painter, self.menu.row.hint)
        self.draw_prompts(painter, prompts)

    @property
    def _spells(self) -> list[Spell]:
        return list(self._lab.world.catalog.spells.values())

    @property
    def _chosen_spell(self) -> Spell | None:
        spells, index = self._spells, self.menu.index - 1
        return spells[index] if self.tabs.name == "trials" and 0 <= index < len(spells) else None

    @property
    def _chosen_combo(self) -> ComboTrial | None:
        if self.tabs.name != "combos":
            return None
        combos, index = self._practice.combos, self.menu.index - 2
        return combos[index] if 0 <= index < len(combos) else None

    def _steps(self, combo: ComboTrial) -> list[Step]:
        return steps_of(self.tr, self._lab.player_options(), self._lab.world.catalog, combo)

    def _rows(self) -> list[Row]:
        practice, tab = self._lab.practice, self.tabs.name
        if tab == "display":
            return [self._switch(name) for name in ("boxes", "history", "meter")]
        if tab == "lab" or not practice:
            return self._main_rows()
        if tab == "trials":
            return self._trial_rows()
        if tab == "combos":
            return self._combo_rows(practice)
        if tab == "dummy":
            return [
                self._choice("dummy", self._behaviour, self._leave_trial),
                self._choice("dummy_weapon", self._name_of("weapon"), practice.equip_weapons),
                self._action("stop" if practice.is_recording else "record", self._record),
            ]
        return [
            self._choice("weapon", self._name_of("weapon"), practice.equip_weapons),
            self._choice("arena", self._name_of("arena"), practice.restart),
            *map(self._switch, ("magic", "no_cooldowns", "health", "materials")),
            self._delay_row(),
        ]

    def _main_rows(self) -> list[Row]:
        tr, lab = self.tr, self._lab
        rows = [
            Row(tr("pause.resume"), self.leave),
            self._command("reset", "reset"),
            *([] if lab.practice and lab.practice.trial else [self._command("save", "save")]),
            self._command("thaw" if lab.is_frozen else "freeze", "freeze"),
        ]
        if isinstance(lab.session, TakeoverSession):
            rows += [self._rivals_row(lab.session), self._delay_row()]
            exit_row = Row(tr("lab.back_to_replay"), self._back_to_replay)
        else:
            rows.append(self._action("floor", lab.mend_floor))
            exit_row = Row(tr("pause.main_menu"), self.router.go_home)
        return [
            *rows,
            Row(tr("main.moves"), self.router.open_moves),
            self._lab.options_row(),
            Row(tr("main.settings"), self.router.open_settings),
            exit_row,
        ]

    def _trial_rows(self) -> list[Row]:
        tr, ranks = self.tr, [self._lab.rank_of(spell.id) for spell in self._spells]
        done, perfect = sum(rank > 0 for rank in ranks), sum(rank > 1 for rank in ranks)
        hint = tr("lab.trials_done", done=done, perfect=perfect, count=len(ranks))
        rows = [Row(tr("lab.free"), partial(self._begin, ""), hint=hint)]
        for spell, rank in zip(self._spells, ranks, strict=True):
            name, begin = tr.name("spell", spell.id), partial(self._begin, spell.id)
            rows.append(Row(name, begin, hud.rank_text(tr, rank), hint=hint))
        return rows

    def _combo_rows(self, practice: Practice) -> list[Row]:
        tr, hint = self.tr, self.tr("lab.hint.combos")
        rows = [
            Row(tr("lab.free"), partial(self._begin, ""), hint=hint),
            self._choice("weapon", self._name_of("weapon"), practice.equip_weapons),
        ]
        for combo in practice.combos:
            name = " › ".join(step.name for step in self._steps(combo))
            # A value would leave a long combo's name half the room.
            mark = "◆" if self._lab.rank_of(combo.id) else "◇"
            rows.append(Row(f"{mark} {name}", partial(self._begin, combo.id), hint=hint))
        return rows

    def _draw_spell(self, painter: Painter, spell: Spell) -> None:
        tr, ink = self.tr, icons.element_color(spell.element)
        left, top, width, _ = _SIDE
        middle = left + width / 2
        icon = icons.icons_of(self.services.catalog)[f"spell.{spell.id}"]
        icons.draw(painter.canvas, middle, top + 48, 48, icon)
        painter.text(middle, top + 104, tr.name("spell", spell.id), 22, ink, 330, "center", True)
        arrows = arrows_of(self._lab.player_options(), self._lab.world.catalog, spell)
        draw_motion_guide(painter, Rect(middle - 75, top + 136, 150, 150), arrows, ink)
        text, keys = hud.recipe_text(tr, spell, arrows), hud.keys_of(self._lab)
        painter.paragraph(Rect(left + 16, top + 300, 328, 64), text, 18, align="center", keys=keys)
        facts = tr(
            "lab.facts",
            startup=spell.startup_frames,
            recovery=spell.recovery_frames,
            cooldown=spell.cooldown_frames,
        )
        painter.paragraph(Rect(left + 16, top + 368, 328, 62), facts, 14, MUTED, "center")

    def _action(self, name: str, act: Callable[[], object]) -> Row:
        def act_and_resume() -> None:
            self.router.pop()
            act()

        tr = self.tr
        return Row(tr(f"lab.row.{name}"), act_and_resume, hint=tr(f"lab.hint.{name}"))

    def _command(self, name: str, command: Command) -> Row:
        return self._action(name, partial(self._lab.run_command, command))

    def _choice(
        self, name: str, text: Callable[[str], str], then: Callable[[], object] = lambda: None
    ) -> Row:
        tr, options = self.tr, self._lab.session.options

        def adjust(step: int) -> None:
            options.adjust(name, step)
            then()

        label, hint = tr(f"lab.row.{name}"), tr(f"lab.hint.{name}")
        return Row(label, value=text(options[name]), adjust=adjust, hint=hint)

    def _switch(self, name: str) -> Row:
        return self._choice(name, lambda value: self.tr(f"value.{value}"))

    def _delay_row(self) -> Row:
        def text(value: str) -> str:
            frames = int(value)
            return f"{hud.frames_text(self.tr, frames)} · {round(1000 * frames / FPS)} ms"

        return self._choice("delay", text)

    def _rivals_row(self, takeover: TakeoverSession) -> Row:
        def adjust(step: int) -> None:
            takeover.rivals = cycle(RIVALS, takeover.rivals, step)

        tr, value = self.tr, self._behaviour(takeover.rivals)
        return Row(tr("lab.row.rivals"), value=value, adjust=adjust, hint=tr("lab.hint.rivals"))

    def _name_of(self, kind: str) -> Callable[[str], str]:
        return partial(self.tr.name, kind)

    def _behaviour(self, name: str) -> str:
        tr, practice = self.tr, self._lab.practice
        if level_named(name):
            return tr("lab.behaviour.fights", level=tr.name("level", name))
        is_blank = name == "plays_back" and practice and not practice.recording
        return tr(f"lab.behaviour.{'no_tape' if is_blank else name}")

    @property
    def _practice(self) -> Practice:
        assert self._lab.practice
        return self._lab.practice

    def _back_to_replay(self) -> None:
        self.router.go_back_to(self.router.screens[-3])  # under this menu and the lab

    def _leave_trial(self) -> None:
        if self._practice.trial:
            self._practice.restart()

    def _record(self) -> None:
        self._leave_trial()
        self._lab.run_command("record")

    def _begin(self, trial_id: str) -> None:
        self.router.pop()
        self._lab.is_frozen = False
        if trial_id:
            self._practice.restart(trial_id)
        else:
            self._leave_trial()
