"""Survival's theme "undertow": F sharp Phrygian at 144 BPM, slow and heavy until its chorus.

bars  1-8    the riff grinds in threes against the G above its root
bars  9-16   a verse that enters late, and each time climbs a step further
bars 17-24   the bridge: held notes over toms rise from B minor to A
bars 25-40   the chorus opens into D major over a break at full speed, and sinks home by G
"""

from riftrune.presentation.sound.synth.notation import step_frames_at
from riftrune.presentation.sound.synth.theme import Theme

_CHORDS = """
    F#m | F#m | F#m | G   |  F#m | F#m | Em  | G   |
    F#m | G   | F#m | Em  |  F#m | G   | A   | G   |
    Bm  | Bm  | G   | G   |  Em  | Em  | G   | A   |
    D   | A   | Bm  | F#m |  G   | D   | Em  | F#m |
    D   | A   | Bm  | G   |  Em  | G   | F#m | F#m |
"""

_SIGH = """
    C#5:3 D5:3 C#5:6 A4:2 G4:2 | F#4:10 r:6 | B4:3 C#5:3 B4:6 G4:2 E4:2 | G4:6 A4 G4 F#4:2 G4:6 |
"""
_SONG = """
    r:6 F#4:2 A4:3 C#5:3 D5:2  | _:7 C#5 B4:2 G4:6 |
    r:6 F#4:2 A4:3 C#5:3 E5:2  | _:7 D5 C#5:2 B4:6 |
    r:6 A4:2 C#5:3 F#5:3 G5:2  | _:7 F#5 E5:2 D5:6 |
    E5:3 F#5:3 E5:3 C#5:3 A4:4 | B4:3 A4:3 G4:10 |

    F#5:14 D5:2 | B4:6 C#5:3 D5:3 F#5:4 | G5:14 D5:2               | B4:6 D5:3 F#5:3 G5:4 |
    B5:14 G5:2  | E5:6 F#5:3 G5:3 A5:4  | B5:3 A5:3 G5:3 A5:3 B5:4 | C#6:10 r:6 |

    A5:3 A5:3 F#5:2 D6:5 C#6 A5:2  | C#6:3 B5:3 A5:2 E5:8 |
    F#5:3 F#5:3 D5:2 B5:5 A5 F#5:2 | A5:3 G5:3 F#5:2 C#5:8 |
    D5:3 G5:3 A5:2 B5:5 A5 G5:2    | A5:3 F#5:3 D5:2 A5:8 |
    G5:3 F#5:3 E5:2 B5:5 A5 G5:2   | F#5:10 r:2 E5:2 F#5:2 |
    A5:3 A5:3 F#5:2 D6:5 C#6 A5:2  | C#6:3 D6:3 C#6:2 E6:8 |
    D6:3 C#6:3 B5:2 F#5:5 A5 B5:2  | D6:3 B5:3 A5:2 G5:8 |
    G5:3 A5:3 B5:2 E5:5 F#5 G5:2   | B5:3 A5:3 G5:2 D5:5 E5 G5:2 |
    F#5:14 G5 F#5                  | C#5:3 A4:3 G4:2 F#4:8 |
"""
_HORNS = """
    F#4:6 G4:3 F#4:7 | C#4:6 A4:3 G4:3 F#4:4 | F#4:6 G4:3 A4:7 | B4:6 G4:10 |
    A4:12 F#4:4      | C#4:10 r:6            | E4:12 B3:4      | D4:16 |
    F#4:6 r:10       | B3:6 D4:10            | C#4:6 r:10      | G4:6 E4:10 |
    F#4:6 r:10       | B4:6 G4:10            | A4:6 E4:10      | D4:6 B3:10 |
    D4:16            | F#4:12 D4:4           | D4:16           | G4:12 B4:4 |
    G4:16            | B4:6 G4:10            | G4:12 B4:4      | A4:10 r:6 |
    A4:3 A4:3 F#4:2 D5:8 | C#5:3 B4:3 A4:2 E4:8 | F#4:3 F#4:3 D4:2 B4:8 | A4:3 G4:3 F#4:2 C#4:8 |
    D4:3 G4:3 A4:2 B4:8  | A4:3 F#4:3 D4:2 A4:8 | G4:3 F#4:3 E4:2 B4:8  | F#4:10 r:6 |
    A4:3 A4:3 F#4:2 D5:8 | C#5:8 A4:8           | B4:8 F#4:8            | B4:8 G4:8 |
    G4:8 E4:8            | G4:8 D4:8            | F#4:16                | C#4:8 r:8 |
"""

_GRIND = "O:2 x O:2 x G2:2 x O:2 x E2:2 G2:2 |"
_RIFF = f"{_GRIND} O:2 x O:2 x A2:3 G2:3 r:2 x x |"
_THREES = "O:2 x O:2 x O:2 x O:2 x O:4 |"
_GUITAR = f"""
    {_RIFF} {_GRIND} O:6 B2:3 A2:3 O:4 | {_RIFF} {_THREES} O:6 r:3 x x x O:4 |
    {"O:3 x r:2 x x r x x r:3 x x | O:9 x x x r x x x |" * 3} {_THREES} O:3 O:3 O:10 |
    {"O:16 | _:6 x:3 x:3 x:4 |" * 3} {_THREES} O:10 r:6 |
    {"O:3 O:3 O:2 O:5 x x x | O:8 x x O:3 O:3 |" * 7} O:16 | O:3 A2:3 G2:2 O:4 r:4 |
"""
_UNDER_GRIND = "O:3 O:3 G1:3 O:3 E1:2 G1:2 |"
_UNDER_RIFF = f"{_UNDER_GRIND} O:3 O:3 A1:3 G1:3 r:2 O:2 |"
_BASS = f"""
    {_UNDER_RIFF} {_UNDER_GRIND} O:6 B1:3 A1:3 O:4 |
    {_UNDER_RIFF} O:3 O:3 O:3 O:3 O:4 | O:6 r:3 O:3 O:4 |
    {"O:4 r:2 O:2 r O:2 r:3 O:2 | O:9 o:3 r O:3 |" * 3} O:3 O:3 O:3 O:3 O:4 | O:3 O:3 O:10 |
    {"O:16 | O:6 O:3 O:3 o:4 |" * 3} O:3 O:3 O:3 O:3 O:4 | O:10 r:6 |
    {"O:3 O:3 o:2 O:8 | O:10 o:3 O:3 |" * 7} O:16 | O:3 A1:3 G1:2 O:4 r:4 |
"""
_STOMP = "K..K..K.SK..K.K. | K..K..K.SK....kk | K..K..K.SK..K.K. |"
_DRUMS = f"""
    {_STOMP} K.....K.SK..2.33 | {_STOMP} K.......S1122333 |
    {"K.....kkSkk...kk | K......sSkkk.kkk |" * 3} K..K..K.SK..K.ss | K..K..S...112233 |
    {"K..3..3.S..3.2.. | K..3..2..2..1.1. |" * 3} K..S..K..S..SsSs | K.........zzzzSS |
    {"K.sKS.K.sK.sS.sK | K.S..sK.S.K.sS.s | K.sKS.K.sK.sS.sK | .sK.S..sK.S.zsSs |" * 3}
    K.sKS.K.sK.sS.sK | K.S..sK.S.K.sSzs | K.......S..3.3.3 | K..K..K.S....... |
"""
_CYMBALS = f"""
    {"C...N...O...N... | N...N...O....... | C...N...O...N... | C.....O..O...... |" * 2}
    {"C.h.H.h.H.h.H.hh | H.h.H.h.H.hhH.O. |" * 3} O..O..O..O..O... | C..O..C......... |
    {"C.......R....... | R.....R..R..R... |" * 3} O..O..O..O..O.O. | C............... |
    {"C.RhRhR.RhRhR.Rh | RhRhR.RhRhR.RhO. |" * 7} C...R...R...R... | C..O..O.C....... |
"""
_TRAMP = "K..3..3.S3..2.2. | K..3..3.S2....11 | K..3..3.S3..2.2. |"
_PULSE = "O:2 O O:2 O o:2 O O:2 O o:2 O:2 | O:2 O O:2 O o:3 3:3 O:2 O O |"

THEME = Theme(
    scale="F#4 G4 A4 B4 C#5 D5 E5",
    step_frames=step_frames_at(144),
    chord_names=_CHORDS,
    arpeggio="1:3 3:3 4:3 5:3 3:4 | 1:3 4:3 6:6 5:4",
    lead=f"r:16 | r:16 | r:16 | r:16 | {_SIGH} {_SONG}",
    rhythm_guitar=_GUITAR,
    bass=_BASS,
    drums=_DRUMS,
    cymbals=_CYMBALS,
    solo=f"""
        F#5 G5 F#5 C#6:3 F#5 G5 F#5 D6:3 C#6:4 | B5 C#6 B5 A5 B5 A5 G5 A5 G5 F#5 G5 E5 F#5:4 |
        A5 F#5 C#6 A5 F#5 D6 A5 F#5 E6 A5 F#5 D6 C#6:4 | D6:6 B5 A5 G5:8 | {"r:16 |" * 36}
    """,
    sweeps="r:16 |" * 4
    + "4 2 1 4 2 1 5 3 2 5 3 2 4 3 2 1 | 3 2 1 4 3 2 5 4 3 4 3 2 3 2 1 2 |" * 18,
    double_kick="kkkkkkkkkkkkkkkk | kk.kk.kk.kk.kkkk |" * 20,
    shaker="NhhHhhOhhHhhOhHh | HhhHhhOhhHhhOhOh |" * 20,
    orchestra_hits=f"""
        {"O:3 O:3 r:10 | O:3 O:3 r:10 | O:3 O:3 r:10 | O:6 r:6 O:4 |" * 2}
        {"O:4 r:12 | O:8 r:8 |" * 3} O:3 O:3 O:3 O:3 O:4 | O:3 O:3 O:8 r:2 |
        {"O:12 r:4 | r:16 |" * 3} O:3 O:3 O:3 O:3 O:4 | O:8 r:8 |
        {"O:3 O:3 r:2 O:6 r:2 | O:8 r:8 |" * 7} O:12 r:4 | r:8 O:4 r:4 |
    """,
    ballad=f"F#5:12 G5:4 | F#5:6 C#5:10 | A4:6 C#5:6 E5:4 | D5:16 | {_SIGH} {_SONG}",
    war_drums=f"""
        {f"{_TRAMP} K..3..2.S1122333 |" * 4}
        {"K.....3.....3... | K..3..2..2..1.1. |" * 3} K..3..K..2..1.11 | K.........223333 |
        {"K.33S.3.K3.3S.22 | K.33S.3.K.2..1.1 | K.33S.3.K3.3S.22 | K..3..2.S.112233 |" * 4}
    """,
    pulse=f"""
        {_PULSE * 8}
        {"O:16 | O:6 O:3 O:3 o:4 |" * 3} O:3 O:3 O:3 O:3 O:4 | O:10 r:6 |
        {_PULSE * 8}
    """,
    horns=_HORNS,
    clock="H..h..h.H..h..h. | H..h..h.H....hh. |" * 20,
    tiptoe="""
        1:2 r 2:2 r 3:2 r:4 4:2 r:2 | 3:2 r 2:2 r 1:2 r:8 |
        1:2 r 3:2 r 5:2 r:4 4:2 3:2 | 4:2 r 3:2 r 2:2 r:4 1 2 r:2 |
    """,
    footsteps="O:2 r O:2 r:7 o:2 r:2 | O:2 r O:2 r:4 3:3 r:4",
)
