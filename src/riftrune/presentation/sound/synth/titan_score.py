"""The Arena's theme "titan": B minor, heavy and at half time until its chorus.

    bars  1-8    the riff: a stamp, a stutter, and a slide down from the fifth
    bars  9-16   a verse of long notes that sink step by step
    bars 17-24   the chorus at full speed over G, D and A: repeated notes, then a rise
    bars 25-32   half time again, and F sharp major leads back to the riff

B minor holds the five notes to which the effects are tuned. `notation` explains the signs.
"""

SCALE = "B4 C#5 D5 E5 F#5 G5 A5"

CHORDS = """
    Bm | Bm | Bm | A  |
    Bm | Bm | G  | F# |
    Bm | A  | G  | D  |
    Em | Bm | G  | F# |
    G  | D  | A  | Bm |
    G  | D  | A  | A  |
    Em | Em | Bm | Bm |
    G  | Em | F# | F# |
"""

CLEAN_ARPEGGIO = "1:6 5:2 4:4 3:4 | 1:6 6:2 5:2 4:2 2:4"

LEAD = """
    r:16              | r:16                 | r:16               | r:16                   |
    r:16              | r:8 F#4:4 B4:4       | D5:12 B4:4         | A#4:8 C#5:8            |
    F#5:12 E5:2 D5:2  | E5:12 D5:2 C#5:2     | D5:12 C#5:2 B4:2   | A4:8 r:4 F#4:2 A4:2    |
    B4:8 E5:4 G5:4    | F#5:6 E5:2 D5:8      | B4:4 D5:4 G5:4 B5:4 | A#5:12 r:4            |
    B5:2 B5:2 B5:4 A5:2 G5:2 D5:4 | A5:2 A5:2 A5:4 G5:2 F#5:2 D5:4 |
    E5:4 A5:4 C#6:4 B5:2 A5:2     | B5:8 F#5:4 r:4 |
    B5:2 B5:2 B5:4 A5:2 B5:2 D6:4 | D6:2 D6:2 D6:4 C#6:2 B5:2 A5:4 | C#6:8 E6:8 | _:8 r:8 |
    G5:12 F#5:2 G5:2  | B5:8 E5:8            | F#5:12 E5:2 F#5:2  | B5:8 D5:8              |
    D5:4 E5:4 G5:8    | E5:4 F#5:4 B5:8      | C#6:8 A#5:8        | F#5:12 r:4             |
"""

_RIFF = "O:6 x x x x r:2 O:2 D3:2 | x x x r F#3:4 E3:3 D3:3 A2:2"
_CHUG = "O:8 x x x r x x x r"
_EIGHTHS = "O:2 O:2 O:4 x:2 x:2 O:4"

RHYTHM_GUITAR = f"""
    {_RIFF} | O:6 x x x x r:2 O:2 F#2:2 | O:6 x x E2:4 O:4 |
    {_RIFF} | O:6 x x x x r:2 O:4 | O:4 r:2 O:4 r:2 x x x x |
    {f"{_CHUG} |" * 6} O:4 O:4 O:4 O:4 | O:8 r:4 x x x x |
    {f"{_EIGHTHS} |" * 7} O:8 x x x x x x x x |
    {f"O:16 | {_CHUG} |" * 2}
    O:4 O:4 O:8 | O:4 O:4 O:8 | O:8 O:8 | O:4 r:2 O:4 r:2 x x x x |
"""

_UNDER_RIFF = "O:6 O:4 r:2 O:2 D2:2 | O:3 r F#2:4 E2:3 D2:3 A1:2"

BASS = f"""
    {_UNDER_RIFF} | O:6 O:4 r:2 O:2 F#1:2 | O:8 E1:4 O:4 |
    {_UNDER_RIFF} | O:6 O:4 r:2 O:4 | O:4 r:2 O:4 r:2 O:4 |
    {"O:8 O:3 r O:3 r |" * 6} O:4 O:4 O:4 O:4 | O:8 r:4 O:4 |
    {"O:2 O:2 O:4 O:2 O:2 o:2 O:2 |" * 8}
    {"O:16 | O:8 O:3 r o:3 r |" * 2}
    O:4 O:4 O:8 | O:4 O:4 O:8 | O:8 O:8 | O:4 r:2 O:4 r:2 O:4 |
"""

_STAMP = "K.....KKS...K.K. | KKK.K...S..K..3. | K.....KKS...K.K. |"
_HALF_TIME = "K.......S...KKK. | K.....K.S.s.KKK. |"
BREAK = f"""
    {_STAMP} K.....K.S.2.3.33 | {_STAMP} K.....K.....1233 |
    {_HALF_TIME * 3} K.3.K.3.K.2.K.1. | K.......zzssSSSS |
    {"K.K.S..sK.K.S..s | K.K.S..s.sK.S.zs |" * 3} K.K.S..sK.K.S..s | K.S.K.S.SS112233 |
    {"K..3..3.S..2.2.. | K.....K.S...KKK. |" * 2}
    K...K...S..s.sK. | K...K...S..s.zSs | K.33K.33S.22S.11 | K.....K.....2233 |
"""

_QUARTERS = "C...O...R...O... | R...O...R...O.h. |"
CYMBALS = f"""
    {f"{_QUARTERS} C...O...R...O... | O.....O......... |" * 2}
    {"C.h.H.h.H.h.H.h. | H.h.H.h.H.h.H.O. |" * 3} C...O...O...O... | C............... |
    {"C.RhR.RhR.RhR.Rh | R.RhR.RhR.RhR.O. |" * 3} C.RhR.RhR.RhR.Rh | C.R.R.R......... |
    {_QUARTERS * 2}
    C...C...R.R.R.R. | C...C...R.R.R.R. | C.......C....... | C.....C......... |
"""

SOLO = f"""
    F#5:6 B5:2 D6:8                  | C#6 D6 C#6 B5 A5 B5 A5 F#5 E5 F#5 E5 D5 B4:4 |
    B5 F#5 B5 D6 B5 F#5 B5 E6 B5 F#5 B5 D6 B5 F#5 C#6 B5 | A5:6 C#6:2 E6:8 |
    D6 C#6 B5 C#6 B5 A5 B5 A5 G5 A5 G5 F#5 G5 F#5 E5 D5  | F#5:8 r:8 |
    G5 B5 D6 B5 G5 B5 D6 B5 G5 B5 D6 E6 D6:4             | C#6:4 A#5:4 F#5:8 |
    {"r:16 |" * 24}
"""
SWEEPS = f"""
    {"r:16 |" * 8}
    {"1 1 3 1 1 4 1 1 3 1 1 5 1 1 4 3 | 5 5 4 4 3 3 2 2 4 4 3 3 2 2 1 1 |" * 12}
"""
DOUBLE_KICK = "k.kkk.kkk.kkk.kk | kkkkkkkkk.kkkkkk |" * 16
SHAKER = "NhHhHhHhOhHhHhHh | HhHhHhHhOhHhOhOh |" * 16

ORCHESTRA_HITS = f"""
    {"O:6 r:10 | r:16 | O:6 r:10 | O:4 r:2 O:4 r:6 |" * 2}
    {"O:8 r:8 |" * 6} O:4 O:4 O:4 O:4 | O:8 r:8 |
    {"O:2 O:2 O:4 r:8 | r:12 O:4 |" * 4}
    {"O:12 r:4 | r:8 O:4 r:4 |" * 2}
    O:4 O:4 O:8 | O:4 O:4 O:8 | O:8 O:8 | O:4 r:2 O:4 r:6 |
"""
