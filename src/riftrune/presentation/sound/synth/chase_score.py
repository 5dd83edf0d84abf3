"""The Arena's theme "chase": A minor, with a 3-3-2 push and a two-step beat.

    bars  1-8    the riff, which drops below its root and climbs back
    bars  9-16   a verse of short calls, each answered lower
    bars 17-24   the chorus over F, G, E minor and A minor: a leap up, and a run down
    bars 25-32   it climbs from D minor to the dominant

A minor holds the five notes to which the effects are tuned. `notation` explains the signs.
"""

SCALE = "A4 B4 C5 D5 E5 F5 G5"

CHORDS = """
    Am | Am | Am | G  |
    Am | Am | F  | E  |
    Dm | Dm | Am | Am |
    F  | F  | E  | E  |
    F  | G  | Em | Am |
    F  | G  | C  | C  |
    Dm | Em | F  | G  |
    Dm | F  | E  | E  |
"""

CLEAN_ARPEGGIO = "1:3 3:3 5:2 4:3 3:3 5:2 | 2:3 4:3 6:2 5:4 3:4"

LEAD = """
    r:16                | r:16                | r:16                 | r:8 G4:2 A4:2 B4:2 D5:2 |
    E5:3 C5:3 A4:10     | r:16                | r:16                 | r:16                    |
    r:2 A4:2 D5:2 E5:2 F5:3 E5:3 D5:2 | A4:8 r:8 |
    r:2 A4:2 C5:2 D5:2 E5:3 D5:3 C5:2 | E4:8 r:8 |
    r:2 A4:2 C5:2 F5:2 A5:3 G5:3 F5:2 | C5:6 D5:2 E5:2 F5:6 |
    E5:3 B4:3 G#4:2 B4:3 E5:3 F5:2    | G#5:12 r:4 |
    C5:2 A5:10 G5:2 F5:2 | G5:3 D5:3 B4:2 D5:8 | B4:2 G5:10 F5:2 E5:2 | E5:3 C5:3 A4:2 C5:8 |
    C5:2 A5:10 B5:2 C6:2 | D6:3 B5:3 G5:2 B5:8 | C6:12 G5:4           | E5:8 r:8            |
    F5:3 E5:3 D5:2 A5:8  | G5:3 F5:3 E5:2 B5:8 | A5:3 G5:3 F5:2 C6:8  | B5:3 A5:3 G5:2 D6:8 |
    D6:6 A5:6 F5:4       | C6:6 A5:6 F5:4      | B5:16                | G#5:3 E5:3 B4:2 r:8 |
"""

_RIFF = "O:3 O:3 C3:2 x x O:2 G2:2 E2:2 | x x O:2 x x D3:3 E3:3 C3:2 G2:2"
_PUSH = "O:3 O:3 O:2 O:3 O:3 O:2"
_STAB = "O:2 r:4 x x O:2 r:4 x x"
_DRIVE = "O:2 x x O:2 x x O:2 x x O:2 x x"
_OPEN = "O:6 O:2 O:8"

RHYTHM_GUITAR = f"""
    {_RIFF} | O:3 O:3 C3:2 x x O:2 C3:2 D3:2 | O:3 O:3 B2:2 D3:4 B2:4 |
    {_RIFF} | {_PUSH} | O:3 O:3 O:2 r:4 x x x x |
    {_STAB} | {_DRIVE} | {_STAB} | {_DRIVE} |
    {_STAB} | {_DRIVE} | {_PUSH} | O:8 x x x x x x x x |
    {_OPEN} | {_PUSH} | {_OPEN} | {_PUSH} |
    {_OPEN} | {_PUSH} | O:16 | {_DRIVE} |
    O:3 O:3 O:10 | O:3 O:3 O:10 | O:3 O:3 O:10 | O:3 O:3 O:10 |
    {_DRIVE} | {_DRIVE} | O:16 | O:3 O:3 O:2 r:4 G#2:4 |
"""

_UNDER_RIFF = "O:3 O:3 C2:2 O:4 G1:2 E1:2 | O:6 D2:3 E2:3 C2:2 G1:2"
_OCTAVES = "O:2 o:2 O:2 o:2 O:2 o:2 O:2 o:2"

BASS = f"""
    {_UNDER_RIFF} | O:3 O:3 C2:2 O:4 C2:2 D2:2 | O:3 O:3 B1:2 D2:4 B1:4 |
    {_UNDER_RIFF} | {_PUSH} | O:3 O:3 O:2 r:4 O:4 |
    {f"O:6 O:2 O:6 o:2 | {_OCTAVES} |" * 3} {_PUSH} | O:16 |
    {f"{_OCTAVES} |" * 8}
    {"O:3 O:3 O:6 o:2 O:2 |" * 4}
    {_OCTAVES} | {_OCTAVES} | O:16 | O:3 O:3 O:2 r:4 G#1:4 |
"""

_TWO_STEP = "K...S.....K.S... | K...S..s..K.S.s. |"
BREAK = f"""
    K..KS.K...K.S... | K.K.S.K..K..S.zs | K..KS.K...K.S... | K..KS.K.S.1.2.3. |
    K..KS.K...K.S... | K.K.S.K..K..S.zs | K..KS.K.K..KS.K. | K..K..K.....SSSS |
    {_TWO_STEP * 3} K..KS.K.K..KS.K. | K...S.S.zzssSSSS |
    {"K...S...K.K.S..s | K..KS.K.K...S.zs |" * 3} K...S...K.K.S..s | K.S.K.S.11.22.33 |
    {"K..K..K.S...K.Ss |" * 4}
    K.S.K.S.K.S.K.S. | K.S.K.S.K.SsKsSs | K.......S...S.SS | K..K..K.11223333 |
"""

_OFF_BEAT = "H.O.H.O.H.O.H.Oh"
CYMBALS = f"""
    {f"C.hhH.hhH.hhH.hh | {'H.hhH.hhH.hhH.O. |' * 2} O..O..O......... |" * 2}
    {f"C.h.H.h.H.h.H.hh | {_OFF_BEAT} |" * 3} C..O..O.C..O..O. | H.H.H.H......... |
    {f"C.O.H.O.H.O.H.Oh | {_OFF_BEAT} |" * 3} C.O.H.O.H.O.H.Oh | R.R.R.R......... |
    {"O..O..C.R.R.R.R. |" * 4}
    C.R.R.R.R.R.R.R. | C.R.R.R.R.R.R.R. | C...R...R...R... | C..O..C......... |
"""

SOLO = f"""
    A5 E5 C5 A5 E5 C5 A5 E5 B5 E5 C5 B5 E5 C5 B5 E5 | C6:3 B5:3 A5:2 G5 A5 G5 E5 D5 E5 D5 C5 |
    A4 C5 D5 E5 G5 E5 D5 E5 A5:3 C6:3 D6:2          | B5:8 r:8 |
    r:8 E6 C6 A5 E6 C6 A5 E6 C6                     | D6 C6 B5 A5 C6 B5 A5 G5 A5:8 |
    F5 A5 C6 F5 A5 C6 F5 A5 C6:3 D6:3 C6:2          | B5:3 G#5:3 E5:2 G#5:8 |
    {"r:16 |" * 24}
"""
SWEEPS = f"""
    {"r:16 |" * 8}
    {"4 2 1 4 2 1 4 2 5 3 2 5 3 2 5 3 | 1 2 3 2 3 4 3 4 5 4 3 4 3 2 3 2 |" * 12}
"""
DOUBLE_KICK = "kkk.kkk.kkk.kkkk |" * 32
SHAKER = "NhhOhhOhHhhOhhOh | HhhOhhOhHhOhHhOh |" * 16

ORCHESTRA_HITS = f"""
    {"O:3 O:3 r:10 | r:16 | O:3 O:3 r:10 | O:3 O:3 O:4 r:6 |" * 2}
    {"O:4 r:4 O:4 r:4 | r:16 |" * 3} O:3 O:3 O:4 r:6 | O:8 r:8 |
    {"O:8 r:8 | O:3 O:3 O:4 r:6 |" * 4}
    {"r:6 O:8 r:2 |" * 4}
    O:6 O:6 O:4 | O:6 O:6 O:4 | O:12 r:4 | O:3 O:3 O:4 r:6 |
"""
