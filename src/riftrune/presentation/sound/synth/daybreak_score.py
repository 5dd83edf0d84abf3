"""Survival's theme "daybreak": G major at 180 BPM, an anthem over a rolling break.

bars  1-8    the riff leaps off a muted root, and the lead runs over it in the minor
bars  9-16   a verse whose phrases each end an eighth ahead of the bar
bars 17-24   the bridge: long notes, then three calls that climb A, B and C
bars 25-40   the chorus sinks over a falling bass, and reaches the high E the second time
"""

from riftrune.presentation.sound.synth.notation import step_frames_at
from riftrune.presentation.sound.synth.theme import Theme

_CHORDS = """
    G  | G  | C  | D  |  Em | Em | C  | D  |
    Em | C  | G  | D  |  Em | C  | Am | D  |
    C  | C  | Bm | Em |  Am | Bm | C  | D  |
    G  | D  | Em | Bm |  C  | G  | Am | D  |
    G  | D  | Em | C  |  Am | D  | G  | D  |
"""

_RUN = """
    E5:2 B5:2 G5:2 E5 F#5 G5:2 B5:2 A5:2 G5:2 | F#5:2 G5:2 E5:2 B4:2 E5:8 |
    E5:2 C6:2 G5:2 E5 F#5 G5:2 C6:2 B5:2 A5:2 | B5:2 A5:2 F#5:2 D5:2 A5:8 |
"""
_SONG = """
    r:2 B4:2 B4:2 E5:4 D5:2 B4:2 C5:2  | _:6 B4:2 G4:6 r:2 |
    r:2 B4:2 B4:2 D5:4 C5:2 B4:2 A4:2  | _:10 r:6 |
    r:2 B4:2 B4:2 E5:4 F#5:2 G5:2 E5:2 | _:6 D5:2 C5:6 r:2 |
    r:2 C5:2 C5:2 E5:4 D5:2 C5:2 D5:2  | _:10 r:6 |

    G5:10 F#5:2 E5:4 | C5:4 E5:4 G5:4 A5:4 | F#5:10 E5:2 D5:4 | B4:4 E5:4 G5:8 |
    E5:3 E5:3 A5:10  | F#5:3 F#5:3 B5:10   | G5:3 G5:3 C6:10  | A5:4 r:4 D5:2 G5:2 A5:2 B5:2 |

    _:10 A5:2 G5:2 A5:2           | _:6 D5:4 F#5:2 A5:2 G5:2 |
    _:10 F#5:2 E5:2 F#5:2         | _:6 B4:4 D5:2 F#5:2 E5:2 |
    _:4 G5:2 C6:4 B5:2 A5:2 B5:2  | _:4 G5:2 D5:4 G5:2 B5:4 |
    C6:4 B5:2 A5:4 G5:2 E5:4      | A5:8 D5:2 G5:2 A5:2 B5:2 |
    _:10 A5:2 B5:2 D6:2           | _:6 A5:4 F#5:2 A5:2 B5:2 |
    _:10 D6:2 B5:2 E6:2           | _:10 D6:2 C6:2 B5:2 |
    C6:4 B5:2 A5:4 E5:2 G5:4      | F#5:4 G5:2 A5:4 C6:2 B5:2 G5:2 |
    _:14 r:2                      | r:8 D5:2 E5:2 F#5:2 A5:2 |
"""
_HORNS = """
    G4:2 r:2 D4:2 G4:4 A4:2 B4:4 | D5:6 B4:2 G4:8 | C5:6 B4:2 G4:4 E4:4 | F#4:6 G4:2 A4:8 |
    G4:2 r:2 E4:2 G4:4 A4:2 B4:4 | B4:6 G4:2 E4:8 | E4:6 G4:2 C5:8      | A4:8 F#4:8 |
    G4:16 | r:8 E4:4 C4:4 | D4:16 | r:6 D4:2 F#4:4 A4:4 |
    G4:16 | r:8 G4:4 E4:4 | A4:16 | r:6 A4:2 F#4:4 D4:4 |
    E4:16 | G4:8 E4:8     | D4:16 | E4:8 B4:8 |
    E4:3 E4:3 A4:10 | F#4:3 F#4:3 B4:10 | G4:3 G4:3 C5:10 | A4:4 r:4 D4:2 G4:2 A4:2 B4:2 |
    _:14 A4:2 | _:6 D4:4 F#4:4 G4:2 | _:14 F#4:2 | _:6 B3:4 D4:4 E4:2 |
    _:4 G4:2 C5:8 B4:2 | _:6 G4:10 | C5:6 A4:6 E4:4 | A4:8 D4:2 G4:2 A4:2 B4:2 |
    _:14 D5:2 | _:6 A4:8 B4:2 | _:14 C5:2 | _:10 G4:6 |
    C5:6 A4:6 E4:4 | F#4:6 A4:8 G4:2 | _:14 r:2 | F#4:8 A4:8 |
"""

_LEAP = "x:2 x:2 o:2 x:2 x:2 D3:2 x:2 E3:2 | x:2 x:2 D3:2 x:2 B2:2 A2:2 B2:4 |"
_TURN = "O:2 x:2 x:2 O:4 x:2 x:2 D3:2 | _:6 x:2 A2:2 B2:2 A2:4 |"
_EIGHTHS = "O:2 x:2 x:2 x:2 x:2 x:2 x:2 x:2 | O:6 x:2 x:2 x:2 x:2 x:2 |"
_GUITAR = f"""
    {f"{_LEAP} {_TURN}" * 2}
    {_EIGHTHS * 4}
    O:10 O:6 | O:10 x:2 x:2 x:2 | O:10 O:6 | O:10 x:2 x:2 x:2 |
    {"O:3 O:3 O:10 |" * 3} O:4 r:4 x x x x x x x x |
    {"O:10 x x x x O:2 |" * 14} O:14 r:2 | O:2 r:2 O:2 r:2 x x x x x x x x |
"""
_BASS = f"""
    {"O:4 o:2 O:4 D2:4 E2:2 | O:4 D2:4 B1:2 A1:2 B1:4 | O:6 O:8 D2:2 | _:8 A1:2 B1:2 A1:4 |" * 2}
    {"O:10 O:4 3:2 | O:6 O:6 o:2 O:2 |" * 4}
    {"O:10 O:6 |" * 4} {"O:3 O:3 O:10 |" * 3} O:4 r:12 |
    {"O:4 O:2 o:4 O:2 3:2 O:2 |" * 14} O:14 r:2 | O:2 r:2 O:2 r:2 O:8 |
"""
_ROLLER = "K...S....sK.S... | K...S..s..K.S.s. | K...S....sK.S... |"
_DRUMS = f"""
    {"K.K.S..s..K.S.K. | ..K.S..sK.K.S..s | K...S.K..sK.S.K. | ...sS..sK.S.S.zs |" * 2}
    {_ROLLER} ..K.S..s.sK.S.zs | {_ROLLER} K...S..sS.1.2.3. |
    {"K.......S.K..... | K.......S.K..s.s |" * 2} {"K..K..S...K.S.ss |" * 3} S.......zzzzSSSS |
    {"K.kkS.kk.sK.S.kk | K.kkS.ks.sK.S.sK | K.kkS.kk.sK.S.kk | KskkS..s.sK.S.zs |" * 3}
    K.kkS.kk.sK.S.kk | K.kkS.ks.sK.S.sK | K...S.K.S.K.S.SS | S...S...11223333 |
"""
_CYMBALS = f"""
    {"C.H.H.O.H.H.H.O. | H.H.H.HhH.H.H.Hh | C.H.H.O.H.H.H.C. | ..H.H.HhH.O.O... |" * 2}
    ChHhHhHhHhHhHhHh | {"HhHhHhHhHhHhHhO. | HhHhHhHhHhHhHhHh |" * 3} HhHhHhHh........ |
    {"C...R...R.R.R... | R...R...R.R.R.R. |" * 2} {"O..O..C...R.R.R. |" * 3} C............... |
    {"C.R.R.R.R.R.R.Rh | R.RhR.R.R.RhR.O. |" * 7} C.R.R.R.R.R.R... | O...O........... |
"""
_TRAMP = "K...3.3.S..3..3. | K.3...3.S..2.2.1 | K...3.3.S..3..3. |"
_PULSE = "O:2 O:2 o:2 O:2 O:2 3:2 O:2 o:2 | O:2 O:2 o:2 O:2 3:2 o:2 3:2 O:2 |"

THEME = Theme(
    scale="G4 A4 B4 C5 D5 E5 F#5",
    step_frames=step_frames_at(180),
    chord_names=_CHORDS,
    arpeggio="1:2 3:2 5:2 4:4 3:2 5:4 | 1:2 3:2 6:2 5:4 4:2 3:4",
    lead=f"G5:10 r:6 | r:16 | r:16 | r:16 | {_RUN} {_SONG}",
    rhythm_guitar=_GUITAR,
    bass=_BASS,
    drums=_DRUMS,
    cymbals=_CYMBALS,
    solo=f"""
        r:8 G5 A5 B5 G5 A5 B5 C6 A5 | D6 B5 G5 B5 D6 B5 G5 B5 E6 D6 C6 B5 D6:4 |
        E6 C6 G5 C6 E6 C6 G5 C6 D6 C6 B5 A5 G5 A5 B5 C6 | D6:6 A5:2 F#5:8 | {"r:16 |" * 36}
    """,
    sweeps="r:16 |" * 4
    + "1 2 3 1 2 3 4 2 3 4 5 3 4 3 2 1 | 5 3 4 2 3 1 2 3 5 3 4 2 3 4 3 2 |" * 18,
    double_kick="kkkkkkkkkkkkkkkk |" * 40,
    shaker="NhOhHhOhHhOhHhOh | HhOhHhOhHhOhOhOh |" * 20,
    orchestra_hits=f"""
        {"O:4 r:12 | r:12 O:4 | O:4 r:2 O:4 r:6 | r:16 |" * 2}
        {"O:4 r:12 | O:4 r:12 |" * 4}
        {"O:8 r:8 | r:10 O:4 r:2 |" * 2} {"O:3 O:3 O:8 r:2 |" * 3} O:4 r:12 |
        {"O:8 r:8 | O:4 r:6 O:4 r:2 |" * 7} O:12 r:4 | O:2 r:2 O:2 r:10 |
    """,
    ballad=f"G5:10 D5:6 | B4:6 D5:4 G5:6 | E5:10 G5:6 | F#5:6 D5:10 | {_RUN} {_SONG}",
    war_drums=f"""
        {f"{_TRAMP} K.3...3.S.1.2.33 |" * 4}
        {"K.......S.3..... | K.......S.3..2.2 |" * 2} {"K..3..S...3.3.33 |" * 3} S.......11223333 |
        {"K.3.S.3.K.3.S.33 | K.3.S.3.K.2.S.11 | K.3.S.3.K.3.S.33 | K.3.S.2.S.112233 |" * 4}
    """,
    pulse=f"""
        {_PULSE * 8}
        {"O:10 O:6 |" * 4} {"O:3 O:3 O:10 |" * 3} O:4 r:12 |
        {_PULSE * 8}
    """,
    horns=_HORNS,
    clock="H...h.h.H...h... | H...h.h.H.h.h... |" * 20,
    tiptoe="""
        r:2 3:2 4:2 r:2 5:2 r:2 4:2 3:2 | r:2 2:2 3:2 r:4 1:2 r:4 |
        r:2 3:2 4:2 r:2 6:2 r:2 5:2 4:2 | r:2 5 4 3:2 r:2 4:2 r:6 |
    """,
    footsteps="O:3 r:3 3:2 r:4 o:2 r:2 | O:3 r:7 3:2 r:2 O:2",
)
