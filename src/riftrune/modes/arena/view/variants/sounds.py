"""The sounds of variants: as each is announced, and whenever it warns or acts."""

from riftrune.engine.audio.commands import Speaker
from riftrune.modes.arena.rules.state import state_of
from riftrune.modes.arena.rules.variants.state import VariantActed
from riftrune.modes.arena.view.variants.hud import ARRIVAL_GAP_FRAMES, described
from riftrune.presentation.sound.emissions import Emission, semitones_of_step, sound_of
from riftrune.sim.events import Event
from riftrune.sim.world import World


def announce_variants(speaker: Speaker, world: World) -> None:
    """Each sounds as its card arrives, just after the countdown's own beep."""
    state = state_of(world)
    number, frame = divmod(state.phase_frames, ARRIVAL_GAP_FRAMES)
    if state.phase == "countdown" and frame == ARRIVAL_GAP_FRAMES // 2:
        for name in described(world)[number : number + 1]:
            if sound := sound_of(world, "variant", name, "start"):
                speaker.play(sound)


def variant_sound(world: World, event: Event) -> Emission | None:
    if not isinstance(event, VariantActed):
        return None
    sound = sound_of(world, "variant", event.variant, event.moment)
    return Emission(sound, event.at, semitones_of_step(event.step))
