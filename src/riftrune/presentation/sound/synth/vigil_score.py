"""Survival's theme "vigil": D Dorian at 160 BPM, a gallop with a folk tune.

bars  1-8    the riff climbs from a dropped D, and the lead answers it
bars  9-16   a verse in dotted steps, whose B natural marks the mode
bars 17-24   the bridge at half time: one rising line, three times and ever higher
bars 25-40   the chorus falls from the high D, and its second half climbs back by F and G
"""

from riftrune.presentation.sound.synth.notation import step_frames_at
from riftrune.presentation.sound.synth.theme import Theme

_CHORDS = """
    Dm | Dm | C  | G  |  Dm | Dm | F  | G  |
    Dm | Dm | G  | G  |  F  | C  | Am | Am |
    F  | F  | Em | Em |  F  | F  | G  | G  |
    Dm | F  | C  | G  |  Dm | F  | G  | G  |
    F  | C  | G  | Dm |  F  | G  | Am | Am |
"""

_ANSWER = """
    r:4 A4:2 D5:2 E5:2 F5:4 E5:2 | D5:2 A4:2 D5:2 E5:2 F5:2 A5:4 G5:2 |
    A5:6 G5:2 F5:2 C5:4 F5:2     | G5:3 F5:3 E5:2 B4:8 |
"""
_SONG = """
    D5:3 D5 A4:2 D5:2 F5:4 E5:2 D5:2 | E5:3 F5 E5:2 C5:2 A4:8 |
    B4:3 B4 G4:2 B4:2 D5:4 C5:2 B4:2 | C5:3 D5 B4:2 A4:2 G4:8 |
    A4:3 A4 F4:2 A4:2 C5:4 D5:2 F5:2 | E5:3 F5 E5:2 D5:2 C5:4 G4:4 |
    A4:2 C5:2 E5:6 D5:2 C5:2 D5:2    | E5:10 r:6 |

    r:4 C5:4 F5:6 E5:2 | F5:4 G5:4 A5:8 | r:4 B4:4 E5:6 D5:2  | E5:4 F5:4 G5:8 |
    r:4 F5:4 A5:6 G5:2 | A5:4 B5:4 C6:8 | B5:6 A5:2 G5:4 A5:4 | B5:8 r:4 A5:2 C6:2 |

    D6:6 A5:6 F5:2 G5:2 | A5:6 C6:6 A5:4 | G5:6 E5:6 C5:2 E5:2 | D5:2 G5:2 B5:8 A5:2 C6:2 |
    D6:6 A5:6 F5:2 G5:2 | A5:6 C6:6 D6:4 | B5:3 C6:3 B5:2 A5:2 G5:2 A5:4 | B5:12 r:4 |
    C6:6 A5:6 F5:2 A5:2 | G5:6 E5:6 G5:4 | B5:3 A5:3 G5:2 D5:4 E5:4 | F5:3 E5:3 D5:2 A5:8 |
    A5:3 G5:3 F5:2 C6:6 A5:2 | B5:3 A5:3 G5:2 D6:6 B5:2 |
    C6:4 B5:2 G5:2 A5:8      | _:4 G5:2 E5:2 C5:4 E5:4 |
"""
_HORNS = """
    D4:3 D4 A4:12 | G4:3 A4 F4:4 D4:8 | E4:3 E4 G4:12 | B4:3 A4 G4:4 D4:8 |
    D4:3 D4 A4:12 | C5:3 B4 A4:4 F4:8 | A4:6 G4:2 F4:8 | G4:8 D4:8 |
    F4:12 A4:4    | A4:8 F4:4 E4:4    | D4:12 G4:4     | G4:8 B3:8 |
    C4:8 F4:8     | G4:8 E4:8         | E4:8 A4:8      | A4:4 G4:4 E4:4 r:4 |
    A4:16         | C5:8 A4:8         | G4:16          | B4:8 G4:8 |
    A4:8 C5:8     | F4:8 A4:8         | G4:8 D4:8      | G4:8 r:4 A4:2 C5:2 |
    D5:6 A4:6 F4:2 G4:2 | A4:6 C5:6 A4:4 | G4:6 E4:6 C4:2 E4:2 | D4:2 G4:2 B4:8 A4:2 C5:2 |
    D5:6 A4:6 F4:2 G4:2 | A4:6 C5:6 D5:4 | B4:8 G4:8 | B4:12 r:4 |
    C5:6 A4:6 F4:4      | G4:6 E4:6 G4:4 | B4:8 G4:8 | F4:8 A4:8 |
    A4:8 C5:8           | B4:8 D5:8      | C5:8 A4:8 | E4:12 r:4 |
"""

_RIFF = "x x O:2 x x F2:2 x x G2:3 F2:3 | x x O:2 x x A2:2 x x C3:2 A2:2 G2:2 |"
_GALLOP = "x x O:2 x x x:2 x x O:2 x x x:2 |"
_GUITAR = f"""
    {_RIFF} O:3 O:3 O:2 x x G2:2 A2:2 O:2 | O:6 x x O:2 F2:2 E2:2 F2:2 |
    {_RIFF} O:3 O:3 O:2 x x G2:2 A2:2 O:2 | O:6 x x O:2 A2:2 G2:2 E2:2 |
    {_GALLOP * 7} O:10 r:2 x x x x |
    {"O:16 | _:8 x:2 x:2 x:2 x:2 |" * 3} {_GALLOP} O:2 O:2 O:2 O:2 r:8 |
    {("O:6 O:6 x x O:2 |" * 3 + _GALLOP) * 3}
    O:3 O:3 O:10 | O:3 O:3 O:10 | O:16 | x x x x x x x x O:2 G2:2 F2:2 E2:2 |
"""
_UNDER_RIFF = "O:6 F1:2 O:2 G1:3 F1:3 | O:6 A1:2 O:2 C2:2 A1:2 G1:2 | O:3 O:3 O:10 |"
_BASS = f"""
    {f"{_UNDER_RIFF} O:10 F1:2 E1:2 F1:2 |" * 2}
    {"O:4 O:2 o:2 O:4 O:2 3:2 |" * 7} O:10 r:6 |
    {"O:16 | O:8 O:4 3:4 |" * 3} O:4 O:4 O:4 O:4 | O:2 O:2 O:2 O:2 r:8 |
    {"O:6 O:6 o:2 O:2 |" * 12} O:3 O:3 O:10 | O:3 O:3 O:10 | O:16 | O:10 G1:2 F1:2 E1:2 |
"""
_DRUMS = f"""
    {"kkK.S.K.kkK.S..s | kkK.S.K.kkK.S.zs | K..KS.K..sK.S..s | K...S.kkK.1.2.33 |" * 2}
    {"K...S.kkK...S.kk | K...S.kkK..sS.sK |" * 3} K...S.kkK...S.kk | K...S.....112233 |
    {"K.......S.....K. | K..K....S...3.3. |" * 3} K.S.K.S.K.S.K.SS | S.S.S.S.....zzSS |
    {"K...S.K..sK.S..s | K..sS.K..sK.S.sK | K...S.K..sK.S..s | .sK.S.K.kkK.S.zs |" * 3}
    K..K..S..sK.S..s | K..K..S..sK.S.zs | K...S.sSK.sSK.Ss | SSss1122K.K.3333 |
"""
_CYMBALS = f"""
    {"C.H.H.H.H.H.H.O. | H.H.H.H.H.H.H.Hh | O..O..O.H.H.H.Hh | C.H.H.H......... |" * 2}
    C.hhH.hhH.hhH.hh | {"H.hhH.hhH.hhH.O. | H.hhH.hhH.hhH.hh |" * 3} C............... |
    {"C...R...R...R... | R...R...R...R.R. |" * 3} O.O.O.O.O.O.O.O. | C............... |
    {"C.R.R.C.R.RhR.Rh | R.R.R.RhR.RhR.Rh | C.R.R.C.R.RhR.Rh | R.R.R.RhR.RhR.O. |" * 3}
    C..O..C.R.R.R.R. | C..O..C.R.R.R.R. | C.R.R.R.R.R.R.R. | ........O.O..... |
"""
_TRAMP = "K.33..3.S.33..2. | K.33..3.S.22.211 |"
_CHARGE = "K.33K.33S.33K.22 | K.33K.33S.22S.11 |"
_PULSE = "O O O:2 O O o:2 O O O:2 O O 3:2 | O O O:2 O O o:2 O O 3:2 o:2 3:2 |"

THEME = Theme(
    scale="D4 E4 F4 G4 A4 B4 C5",
    step_frames=step_frames_at(160),
    lowest_string="D2",
    chord_names=_CHORDS,
    arpeggio="1:3 3:3 4:2 5:4 4:2 3:2 | 1:3 3:3 5:2 6:4 5:4",
    lead=f"D5:12 r:4 | r:16 | r:16 | r:16 | {_ANSWER} {_SONG}",
    rhythm_guitar=_GUITAR,
    bass=_BASS,
    drums=_DRUMS,
    cymbals=_CYMBALS,
    solo=f"""
        r:8 D5 E5 F5 G5 A5 B5 C6 A5 | D6:4 C6 D6 C6 A5 B5 C6 B5 G5 A5:4 |
        G5 E5 G5 C6 G5 E5 G5 C6 E6 D6 C6 B5 C6 B5 A5 G5 | B5:6 A5 B5 D6:8 | {"r:16 |" * 36}
    """,
    sweeps="r:16 |" * 4
    + "4:2 3 2 4:2 3 2 5:2 4 3 5:2 4 3 | 4:2 3 2 3:2 2 1 2 3 4 5 4 3 2 1 |" * 18,
    double_kick="kkk.kkk.kkk.kkkk |" * 40,
    shaker="N.hhO.hhH.hhO.hh | H.hhO.hhH.hhOhOh |" * 20,
    orchestra_hits=f"""
        {"r:2 O:4 r:10 | r:16 | O:3 O:3 O:4 r:6 | O:6 r:10 |" * 2}
        {"O:4 r:12 | r:10 O:4 r:2 |" * 4}
        {"O:12 r:4 | r:16 |" * 3} O:4 r:4 O:4 r:4 | O:2 O:2 O:2 O:2 r:8 |
        {"O:6 O:6 r:4 | O:6 r:10 |" * 6} {"O:3 O:3 O:6 r:4 |" * 2} O:12 r:4 | r:16 |
    """,
    ballad=f"D5:12 A4:4 | F5:8 E5:4 D5:4 | E5:12 C5:4 | D5:8 B4:8 | {_ANSWER} {_SONG}",
    ballad_voice="whistle",
    war_drums=f"""
        {f"{_TRAMP} K.33..3.S.33..2. | K.33..3.S.112233 |" * 4}
        {"K.......3.....3. | K..3....2...2.1. |" * 3} K.3.K.3.K.2.K.2. | 1.1.1.1.....2233 |
        {f"{_CHARGE} K.33K.33S.33K.22 | K.3.S.3.11223333 |" * 4}
    """,
    pulse=f"""
        {_PULSE * 8}
        {"O:16 | O:8 O:4 3:4 |" * 3} O:4 O:4 O:4 O:4 | O:2 O:2 O:2 O:2 r:8 |
        {_PULSE * 8}
    """,
    horns=_HORNS,
    clock="H.....h.H...h... | H.....h.H..hh.h. |" * 20,
    tiptoe="""
        1 r:2 1 3:2 r:2 4:2 r:2 3:2 2:2 | 3 r:2 2 1:2 r:6 2 3 r:2 |
        1 r:2 1 3:2 r:2 5:2 r:2 4:2 3:2 | 4 r:2 3 2:2 r:2 1:2 r:6 |
    """,
    footsteps="O:2 r:4 O:2 3:3 r:5 | O:2 r:4 O:2 o:2 r:2 3:2 r:2",
)
