"""The theme of Survival's last boss, "wyrm": B Phrygian at 192 BPM, on a low B string.

bars  1-8    the riff: a tremolo that bites at the C above it, and a run that coils down
bars  9-16   a verse that leaps a fifth and falls back
bars 17-24   the bridge at half time, in fives against the beat, up to the highest note
bars 25-40   the chorus over two kick drums, which ends on B major
"""

from riftrune.presentation.sound.synth.notation import step_frames_at
from riftrune.presentation.sound.synth.theme import Theme

_CHORDS = """
    Bm | Bm | C  | Bm |  Bm | Bm | Am | C  |
    Bm | C  | Bm | Am |  Bm | C  | D  | C  |
    Em | Em | Bm | Bm |  G  | Am | C  | C  |
    Bm | G  | C  | Am |  Bm | G  | Am | Am |
    Em | D  | C  | G  |  Am | C  | B  | B  |
"""

_LEAD = """
    r:16 | r:16 | r:16 | r:16 |
    B5 C6 B5 A5 B5:2 F#5:2 G5 A5 G5 F#5 G5:2 D5:2 | E5 F#5 E5 D5 E5:2 C5:2 B4:8 |
    A5 B5 A5 G5 A5:2 E5:2 C6 D6 C6 B5 C6:2 A5:2   | G5:3 E5:3 C5:10 |

    B4:7 B4 F#5:8 | G5:7 F#5 E5:5 C5:3 | D5:7 C5 B4:8       | r:4 A4:3 B4 C5:5 A4:3 |
    B4:7 B4 F#5:8 | G5:7 A5 C6:5 G5:3  | A5:7 G5 F#5:5 D5:3 | E5:13 r:3 |

    E5:16          | G5:5 F#5:5 E5:6 | F#5:16         | D5:5 C5:5 B4:6 |
    D5:5 G5:5 B5:6 | E5:5 A5:5 C6:6  | G5:5 C6:5 E6:6 | _:4 r:4 C6 B5 A5 G5 F#5 G5 A5:2 |

    B5:9 F#5 B5:3 C6:3 | D6:9 C6 B5:3 G5:3  | C6:9 B5 G5:3 E5:3    | A5:5 B5:5 C6:6 |
    B5:9 F#5 B5:3 C6:3 | D6:9 E6 D6:3 B5:3  | E6:9 D6 C6:3 B5:3    | A5:13 r:3 |
    G5:9 E5 G5:3 B5:3  | A5:9 F#5 A5:3 D6:3 | E6:9 D6 C6:3 G5:3    | B5:5 A5:5 G5:6 |
    A5:5 C6:5 E6:6     | E6:5 C6:5 G5:6     | F#5:9 G5 F#5:3 D#5:3 | B4:5 C5:5 B4:6 |
"""
_HORNS = """
    B3:10 C4:3 B3:3 | F#4:10 G4:3 F#4:3 | E4:10 G4:3 E4:3 | D4:5 C4:5 B3:6 |
    B3:16           | F#4:16            | A4:10 E4:6      | G4:16 |
    B3:7 B3 F#4:8   | G4:8 E4:8         | D4:8 B3:8       | C4:8 E4:8 |
    B3:7 B3 F#4:8   | G4:8 C5:8         | A4:8 F#4:8      | E4:13 r:3 |
    G4:16           | B4:5 A4:5 G4:6    | D4:16           | F#4:5 E4:5 D4:6 |
    B3:5 D4:5 G4:6  | C4:5 E4:5 A4:6    | E4:5 G4:5 C5:6  | _:4 r:12 |
    B4:10 B4:3 C5:3 | D5:10 B4:3 G4:3   | C5:10 G4:3 E4:3 | A4:5 B4:5 C5:6 |
    B4:10 B4:3 C5:3 | D5:10 D5:3 B4:3   | E5:10 C5:3 B4:3 | A4:13 r:3 |
    G4:10 G4:3 B4:3 | A4:10 A4:3 D5:3   | E5:10 C5:3 G4:3 | B4:5 A4:5 G4:6 |
    A4:5 C5:5 E5:6  | E5:5 C5:5 G4:6    | F#4:10 F#4:3 D#4:3 | B3:5 C4:5 B3:6 |
"""

_RIFF = "O x x x x x C2:2 x x x x D2:2 C2:2 | O x x x x x G2:2 x x E2:3 C2:3 |"
_TREMOLO = "O:3 x x x x O x x x x x O:3 |"
_FIVES = "O:5 O:5 O:6 |"
_GUITAR = f"""
    {_RIFF} {_TREMOLO} D2:5 C2:5 O:6 | {_RIFF} {_TREMOLO} O:3 O:3 O:6 r:4 |
    {_TREMOLO * 7} O:13 r:3 |
    O:16 | {_FIVES} O:16 | {_FIVES * 4} _:4 r:4 x x x x x x x x |
    {f"{'O:9 x O:3 O:3 |' * 3} {_FIVES}" * 3} {_FIVES * 2} O:9 x O:3 O:3 | O:5 C2:5 O:6 |
"""
_UNDER_RIFF = "O:6 C2:2 O:4 D2:2 C2:2 | O:6 G1:2 O:2 E2:3 C2:3 | O:7 O:6 O:3 |"
_BASS = f"""
    {_UNDER_RIFF} D2:5 C2:5 O:6 | {_UNDER_RIFF} O:3 O:3 O:6 r:4 |
    {"O:7 O:6 o:3 |" * 7} O:13 r:3 |
    O:16 | {_FIVES} O:16 | {_FIVES * 4} _:4 r:12 |
    {f"{'O:6 O:4 o:3 O:3 |' * 3} {_FIVES}" * 3} {_FIVES * 2} O:10 O:3 O:3 | O:5 C2:5 O:6 |
"""
_BLAST = "KkkkS.K.kkkkS.K. | KkkkS.K.kkK.SK.. | K.kkS.kK.skkSK.s |"
_DRUMS = f"""
    {_BLAST} K.33.K.22.S.1233 | {_BLAST} K..K..S.....zzSS |
    {"K...S..K.sK.SK.s | K.K.S..K.s.sSK.. |" * 3} K...S..K.sK.SK.s | K...S.1122333... |
    {"K.......S.....33 | K....K....S..2.1 |" * 2} {"K..33K..22S..111 |" * 3} K.......SSSS1233 |
    {f"{'KkkkSkkkKkkkSkkk |' * 3} K.kkkS.kkkS.1233 |" * 3}
    {"K.kkkS.kkkS.kkkk |" * 2} KkSkKkSkKkSkKkSS | S.11.S.22.S.3333 |
"""
_ACCENTS = "C....O....C..... |"
_CYMBALS = f"""
    {f"C...N...N...N... | N...N...N.O..O.. | C.R.R.R.R.R.RO.. | {_ACCENTS}" * 2}
    {"C.H.H.HO..H.HO.. | H.H.H.HO..H.HO.. |" * 3} C.H.H.HO..H.HO.. | C............... |
    {f"C...R...R...R... | {_ACCENTS}" * 2} {_ACCENTS * 3} C............... |
    {f"{'C.R.R.R.R.O..O.. |' * 3} {_ACCENTS}" * 3} {_ACCENTS * 2} C.N.N.N.N.N.N.N. | {_ACCENTS}
"""

THEME = Theme(
    scale="B4 C5 D5 E5 F#5 G5 A5",
    step_frames=step_frames_at(192),
    lowest_string="B1",
    chord_names=_CHORDS,
    arpeggio="1:5 3:5 5:6 | 6:5 4:5 3:6",
    lead=_LEAD,
    rhythm_guitar=_GUITAR,
    bass=_BASS,
    drums=_DRUMS,
    cymbals=_CYMBALS,
    solo=f"""
        B4 C5 D5 E5 F#5 G5 A5 B5 C6:2 B5:6 | D6 C6 B5 C6 B5 A5 B5 A5 G5 A5 G5 F#5 G5:2 F#5:2 |
        E5 G5 C6 E6 C6 G5 E5 G5 C6 E6 C6 G5 E6:4 | D6:5 C6:5 B5:6 | {"r:16 |" * 36}
    """,
    sweeps="r:16 |" * 4
    + "5 4 3 2 1 5 4 3 2 1 5 4 3 2 1 2 | 1 2 3 4 5 1 2 3 4 5 4 3 4 3 2 1 |" * 18,
    double_kick="kkkkkkkkkkkkkkkk |" * 40,
    shaker="NhHhOhHhNhHhOhHh |" * 40,
    orchestra_hits=f"""
        {"O:6 r:10 | O:4 r:12 | O:6 r:10 | r:10 O:6 |" * 2}
        {"O:6 r:10 | O:6 r O:4 r:5 |" * 4}
        {f"O:12 r:4 | {_FIVES}" * 2} {_FIVES * 3} r:16 |
        {f"{'O:8 r:8 |' * 3} {_FIVES}" * 3} {_FIVES * 2} O:8 r:8 | O:5 r:5 O:6 |
    """,
    war_drums=f"""
        {"3.....3.3...2.2. | 3.....3...2..1.. | 3..3...3..2..2.. | 3....2....1.2233 |" * 4}
        {"3.......3....... | 3....2....1..... |" * 4}
        {"3..3..3.2.2..1.. | 3..3..3.2.2..1.. | 3..3..3.2.2..1.. | 3.33.2.22.1.1233 |" * 4}
    """,
    pulse="O:4 o:3 O:3 o:3 O:3",
    horns=_HORNS,
)
