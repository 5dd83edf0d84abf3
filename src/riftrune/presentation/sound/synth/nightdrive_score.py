"""Survival's theme "nightdrive": A Dorian at 135 BPM, a synthesiser over a kick on every beat.

bars  1-8    the riff stabs between the beats, and the lead stutters a hook over it
bars  9-16   a verse of short calls, with room between them
bars 17-24   the bridge drops the kick, and floats on broken chords
bars 25-40   the chorus turns one figure through eight chords, and peaks on D major
"""

from riftrune.presentation.sound.synth.notation import step_frames_at
from riftrune.presentation.sound.synth.theme import Theme

_CHORDS = """
    Am | Am | D  | D  |  Am | Am | C  | D  |
    Am | Am | Em | Em |  G  | G  | D  | D  |
    C  | C  | D  | D  |  Bm | Em | C  | D  |
    Am | Em | G  | D  |  Am | Em | C  | D  |
    C  | G  | D  | Am |  C  | D  | Em | Em |
"""

_HOOK = """
    A5 r E5 r A5 B5 r C6 r B5 A5:2 E5:2 G5:2 | A5 r E5 r A5 B5 r C6 r D6 C6:2 B5:2 G5:2 |
    G5 r E5 r G5 A5 r C6 r B5 G5:2 E5:2 G5:2 | F#5:3 A5:3 D5:10 |
"""
_SONG = """
    E5:2 r E5:2 r D5:2 E5:4 A4:4         | r:8 C5:2 D5:2 E5:2 G5:2 |
    E5:2 r E5:2 r D5:2 B4:8              | r:8 G4:2 A4:2 B4:2 E5:2 |
    D5:2 r D5:2 r C5:2 D5:4 G4:4         | r:8 B4:2 C5:2 D5:2 G5:2 |
    F#5:2 r F#5:2 r E5:2 D5:4 E5:2 F#5:2 | A4:8 r:8 |

    E5:7 G5:7 E5:2  | C6:7 B5:5 G5:4 | F#5:7 A5:7 F#5:2 | D6:7 C6:5 A5:4 |
    B5:7 F#5:5 D5:4 | G5:7 B5:5 E5:4 |
    E5:2 G5:2 C6:2 E5:2 G5:2 C6:2 B5:2 C6:2 | D6:8 r:2 E5:2 A5:2 B5:2 |

    C6:5 B5 A5:4 E5:2 A5:2 C6:2  | B5:5 A5 G5:4 E5:2 G5:2 A5:2 |
    B5:5 C6 D6:4 B5:2 A5:2 G5:2  | A5:2 F#5:8 E5:2 A5:2 B5:2 |
    C6:5 B5 A5:4 E5:2 A5:2 C6:2  | B5:5 C6 E6:4 D6:2 B5:2 G5:2 |
    E5:5 G5 C6:4 B5:2 A5:2 G5:2  | A5:13 r:3 |
    G5:5 A5 G5:4 E5:2 G5:2 C6:2  | B5:5 C6 B5:4 G5:2 B5:2 D6:2 |
    D6:5 E6 D6:4 A5:2 F#5:2 B5:2 | C6:2 A5:8 E5:2 A5:2 B5:2 |
    C6:5 B5 G5:4 E5:2 G5:2 C6:2  | D6:5 C6 A5:4 F#5:2 A5:2 D6:2 |
    B5:14 A5 G5                  | E5:7 D5 B4:4 G4:4 |
"""
_HORNS = """
    A4:3 A4:3 E4:10 | r:6 G4:2 A4:4 C5:4 | A4:3 A4:3 F#4:10 | r:6 E4:2 F#4:4 D4:4 |
    A4:3 A4:3 E4:10 | r:6 G4:2 A4:4 E4:4 | G4:3 G4:3 E4:10  | F#4:6 A4:10 |
    C4:8 E4:8       | A4:3 G4:3 E4:10    | G4:8 E4:8        | B4:3 A4:3 G4:10 |
    B3:8 D4:8       | G4:3 A4:3 B4:10    | A4:8 F#4:8       | F#4:3 E4:3 D4:10 |
    G4:16           | E4:16              | A4:16            | F#4:16 |
    F#4:16          | G4:16              | G4:8 C5:8        | A4:8 r:8 |
    C5:6 A4:10      | B4:6 G4:10         | B4:6 D5:10       | A4:2 F#4:14 |
    C5:6 A4:10      | B4:6 E4:10         | E4:6 G4:10       | A4:13 r:3 |
    G4:6 E4:10      | B4:6 G4:10         | D5:6 A4:10       | C5:2 A4:14 |
    C5:6 G4:10      | D5:6 A4:10         | B4:16            | G4:8 r:8 |
"""

_STAB = "r:2 O r x O:2 x r:2 O r x G2 O:2 | r:2 O r x O:2 x C3:3 B2:3 G2:2 |"
_LIFT = "r:2 O r x O:2 x r:2 O r x x O:2 |"
_GUITAR = f"""
    {_STAB} {_LIFT} r:2 O r x O:2 x E3:3 O:3 B2:2 | {_STAB} {_LIFT} O:3 O:3 O:6 x x x x |
    {"r:2 x x r:2 x x r:2 x x r:2 O:2 |" * 7} O:8 r:4 x x x x |
    {"O:16 | _:14 r:2 |" * 2} O:7 O:9 | O:7 O:9 | {"x:2 " * 8} | O:8 r:8 |
    {"O:5 x O:4 x x O:2 x x |" * 14} O:16 | O:7 x O:4 G2:4 |
"""
_OFFBEAT = "r O o O r O o O r O o O r O o O |"
_BASS = f"""
    {_OFFBEAT * 7} O:3 O:3 O:10 | {"O:2 o O O:2 o O O:2 o O O:2 o:2 |" * 7} O:8 r:8 |
    {"O:16 |" * 4} O:7 O:9 | O:7 O:9 | {"O:2 " * 8} | O:8 r:8 |
    {_OFFBEAT * 14} O:16 | O:8 O:4 G1:4 |
"""
_FLOOR = "K...S...K...S... | K...S...K...S..s | K...S...K...S... |"
_DRUMS = f"""
    {_FLOOR} K...S...K..KS.zs | {_FLOOR} K..K..K.S.1.2.33 |
    {_FLOOR} K...S...K.K.S.ss | {_FLOOR} K...S...1.122.33 |
    {"........S....... | ......3.S....2.. |" * 2} K......KS....... | K......KS.....s. |
    S.s.S.s.S.s.SsSs | zzzzSSSS....S.SS |
    {"K...S..sK.K.S..s | K..sS..sKs.KS.s. | K...S..sK.K.S..s | K.K.S..sKsK.S.zs |" * 3}
    K...S..sK.K.S..s | K..sS..sKs.KS.zs | K...S...K...S.SS | K.11S.22K.33S.33 |
"""
_HATS = "hhO.hhO.hhO.hhO. |"
_CYMBALS = f"""
    {f"C.O.hhO.hhO.hhO. | {_HATS * 3}" * 2}
    C.Hhh.Hhh.Hhh.Hh | {"h.Hhh.Hhh.Hhh.Hh |" * 6} h.Hhh.O......... |
    {"C.....R.....R... | R.....R.....R.R. |" * 3} H.H.H.H.O.O.O.O. | C............... |
    {f"C.O.RhO.RhO.RhO. | {'RhO.RhO.RhO.RhO. |' * 3}" * 4}
"""
_TRAMP = "K..3K.3.K..3S.3. | K..3K.3.K.2.S.21 | K..3K.3.K..3S.3. |"
_PULSE = "O O o O O O o O O O o O O o 3 o |"

THEME = Theme(
    scale="A4 B4 C5 D5 E5 F#5 G5",
    step_frames=step_frames_at(135),
    chord_names=_CHORDS,
    arpeggio="1:2 4:2 3:2 5:2 4:2 6:2 5:4 | 1:2 4:2 3:2 6:4 5:2 4:4",
    lead=f"A4:12 r:4 | r:16 | r:16 | r:16 | {_HOOK} {_SONG}",
    lead_voice="synth",
    rhythm_guitar=_GUITAR,
    bass=_BASS,
    drums=_DRUMS,
    cymbals=_CYMBALS,
    solo=f"""
        r:4 A5 G5 E5 G5 A5:3 C6:3 D6:2 | E6:4 D6 C6 A5 C6 D6 C6 A5 G5 A5:4 |
        F#5 A5 D6 A5 F#5 A5 E6 A5 F#5 A5 D6 A5 C6 B5 A5 G5 | F#5:3 G5:3 A5:10 | {"r:16 |" * 36}
    """,
    sweeps="r:16 |" * 4
    + "1 3 4 1 3 5 1 3 4 1 3 5 4 3 2 3 | 1 4 3 5 1 4 3 5 2 4 3 5 4 3 2 1 |" * 18,
    double_kick="k.kkk.kkk.kkk.kk |" * 40,
    shaker="NhHhhhHhhhHhhhHh | hhHhhhHhhhHhOhOh |" * 20,
    orchestra_hits=f"""
        {"O:3 r:2 O:3 r:8 | r:16 | O:3 r:2 O:3 r:8 | r:14 O:2 |" * 2}
        {"O:4 r:12 | O:3 O:3 r:10 |" * 4}
        {"O:12 r:4 | r:16 |" * 2} O:6 r O:6 r:3 | O:6 r O:6 r:3 | O:4 O:4 O:4 O:4 | O:8 r:8 |
        {"O:4 r:2 O:4 r:6 | O:4 r:12 |" * 7} O:12 r:4 | r:16 |
    """,
    ballad=f"A4:12 E5:4 | C5:7 B4:5 A4:4 | F#5:12 E5:4 | D5:7 E5:5 F#5:4 | {_HOOK} {_SONG}",
    war_drums=f"""
        {f"{_TRAMP} K..3K.3.S.112233 |" * 4}
        {"3.......2....... | 3.....3.2....1.. |" * 3} 3.3.3.3.2.2.2.2. | 11112222....3.33 |
        {"K.33S.3.K.33S.2. | K.33S.3.K.22S.11 | K.33S.3.K.33S.2. | K.33S.22K.11S.33 |" * 4}
    """,
    pulse=f"""
        {_PULSE * 16}
        {"O:16 |" * 4} O:7 O:9 | O:7 O:9 | {"O:2 " * 8} | O:8 r:8 |
        {_PULSE * 16}
    """,
    horns=_HORNS,
    clock="H.h.h.h.H.h.h.h. | H.h.h.h.H.h.hhh. |" * 20,
    tiptoe="""
        4 r 3 r 4 5 r 4 r:4 3:2 r:2 | r:2 2 r 3 2 r 1 r:8 |
        4 r 3 r 4 5 r 6 r:4 5:2 4:2 | r:2 3 r 4 3 r 2 r:4 1:2 r:2 |
    """,
    footsteps="O:2 r:4 o r O:2 r:4 o r | O:2 r:4 o r O:2 r 3 r:2 o r",
)
