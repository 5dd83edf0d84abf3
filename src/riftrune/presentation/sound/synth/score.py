"""The theme: 32 bars in E minor at 170 BPM, which the slow parts feel as 16 at 85.

    bars  1-8    the riff
    bars  9-16   a verse: one figure climbs through C, D and A minor to the dominant
    bars 17-24   the chorus: long notes rise E, G, B and settle on A
    bars 25-32   its answer falls through the circle of fifths, and B major leads back to the riff

Four bars stand on a line. `notation` explains the signs.
"""

SCALE = "E4 F#4 G4 A4 B4 C5 D5"

CHORDS = """
    Em | Em | C  | D  |
    Em | Em | C  | B  |
    C  | C  | D  | D  |
    Am | Am | B  | B  |
    Em | Em | C  | C  |
    G  | G  | D  | D  |
    Am | D  | G  | C  |
    Am | C  | B  | B  |
"""

# Base

CLEAN_ARPEGGIO = "1:4 3:4 4:4 5:4 | 6:4 5:4 4:4 3:4"

# Menu: a slow phrase where the riff would be, and then the lead's own verse and chorus.

_SONG = """
    E4:6 G4:6 C5:4  | B4:4 C5:2 B4:2 G4:8        | F#4:6 A4:6 D5:4 | C5:4 D5:2 C5:2 A4:8  |
    A4:6 C5:6 E5:4  | D5:4 E5:2 D5:2 C5:4 A4:4   | B4:12 F#4:4     | B4:4 D#5:4 F#5:4 D#5:4 |
    E5:12 B4:4      | E5:4 F#5:4 G5:4 F#5:2 E5:2 | G5:12 E5:4      | C5:4 E5:4 G5:4 A5:4  |
    B5:12 G5:4      | D5:4 G5:4 B5:4 A5:2 G5:2   | A5:12 G5:4      | F#5:8 D5:4 r:4       |
    C6:6 B5:6 A5:4  | F#5:8 G5:4 A5:4            | B5:6 A5:6 G5:4  | E5:8 F#5:4 G5:4      |
    A5:6 G5:6 E5:4  | G5:6 F#5:2 E5:8            | F#5:16          | D#5:8 B4:4 D#5:4     |
"""

MENU_MELODY = f"""
    E5:16           | _:8 B4:4 D5:4              | E5:12 G5:4      | F#5:8 D5:8           |
    B4:16           | _:8 G4:4 B4:4              | C5:8 G4:8       | F#4:12 r:4           |
    {_SONG}
"""

# Combat

LEAD = f"""
    E5:16           | _:8 r:8                    | r:16            | r:16                 |
    r:16            | r:16                       | r:16            | r:16                 |
    {_SONG}
"""

_RIFF = "O:4 x:2 x x G2:2 x x A2:4 | x:2 x x B2:2 x x D3:2 B2:2 A2:2 G2:2"
_CALL = "O:4 x:2 x x O:2 x x G2:4"
_GALLOP = "O:4 x:2 x x x:2 x x x:2 x x | x:2 x x x:2 x x x:2 x x O:4"
_ANTHEM = "O:12 x:2 x x | O:6 O:6 x x x x"
_PUSH = "O:6 O:6 O:4"

RHYTHM_GUITAR = f"""
    {_RIFF} | {_CALL} | O:4 x:2 x x O:2 B2:2 A2:2 G2:2 |
    {_RIFF} | {_CALL} | O:3 O:3 O:2 x x x x O:4 |
    {_GALLOP} | {_GALLOP} |
    {_GALLOP} | {_PUSH} | x x x x x x x x O:2 O:2 O:2 r:2 |
    {_ANTHEM} | {_ANTHEM} |
    {_ANTHEM} | {_ANTHEM} |
    {_PUSH} | O:8 x:2 x x x:2 x x | {_PUSH} | O:8 x:2 x x x:2 x x |
    {_PUSH} | {_PUSH} | O:16 | O:3 O:3 O:2 x x x x x x x x |
"""

_UNDER_RIFF = "O:8 G1:2 O:2 A1:4 | O:4 B1:2 O:2 D2:2 B1:2 A1:2 G1:2 | O:12 G1:4"
_ROLL = "O:6 O:4 o:2 O:4 | O:6 O:4 O:2 o:2 O:2"

BASS = f"""
    {_UNDER_RIFF} | O:10 B1:2 A1:2 G1:2 |
    {_UNDER_RIFF} | O:3 O:3 O:6 O:4 |
    {_ROLL} | {_ROLL} |
    {_ROLL} | {_PUSH} | O:8 O:2 O:2 O:2 r:2 |
    {_ROLL} | {_ROLL} |
    {_ROLL} | {_ROLL} |
    {_PUSH} | O:10 o:2 O:4 | {_PUSH} | O:10 o:2 O:4 |
    {_PUSH} | {_PUSH} | O:16 | O:3 O:3 O:10 |
"""

# K kick, S snare, s ghost note, z two ghost notes in a step, 1 2 3 toms from high to low.
BREAK = """
    K.K.S..s.sKKS..s | K.K.S..s.sKKS..s | K.K.S..s.sK...S. | .sKKS..s.sK.S.zs |
    K.K.S..s.sKKS..s | K.K.S..s.sKKS..s | K.K.S..s.sK...S. | K..K..K.SsS11233 |
    K...S..s.sK.S..s | K...S..s.sK.S.sK | K...S..s.sK.S..s | .sK.S..s.sK.S.zs |
    K...S..s.sK.S..s | K.K.S..s.sKKS..s | K.s.S.K.s.S.K.Ss | zzssSsSSS.S.S... |
    K...S..s.sK.S..s | K.K.S..s.sKKS..s | K...S..s.sK.S..s | .sKKS..s.sK...S. |
    K...S..s.sK.S..s | K.K.S..s.sKKS..s | K...S..s.sK.S..s | K.K.S.zsS.112.33 |
    K...S.K..sK.S..s | K.K.S..s.sKKS..s | K...S.K..sK.S..s | .sKKS..s.sK...S. |
    K...S.K..sK.S..s | K...S.K..sK.S.zs | K.s.S.sSK.sSK.Ss | K..K..K.SS112233 |
"""

# C crash, R ride, H hi-hat, h a softer one, O an open one.
CYMBALS = """
    C.H.H.HhHhH.H.Hh | H.H.H.HhHhH.H.O. | H.H.H.HhHhH.H.Hh | H.H.H.HhHhO.H.Hh |
    C.H.H.HhHhH.H.Hh | H.H.H.HhHhH.H.O. | H.H.H.HhHhH.H.Hh | O..O..O......... |
    C.HhH.HhH.HhH.Hh | H.HhH.HhH.HhH.O. | H.HhH.HhH.HhH.Hh | H.HhH.HhH.HhH.O. |
    C.HhH.HhH.HhH.Hh | H.HhH.HhH.HhH.O. | C.....O.....O... | H.H.H.H.O.O.H... |
    C.R.R.RhRhR.R.Rh | R.R.R.RhRhR.R.Rh | C.R.R.RhRhR.R.Rh | R.R.R.RhRhR.R.O. |
    C.R.R.RhRhR.R.Rh | R.R.R.RhRhR.R.Rh | C.R.R.RhRhR.R.Rh | R.R.R.R......... |
    C.R.R.ChRhR.R.Rh | R.R.R.RhRhR.R.Rh | C.R.R.ChRhR.R.Rh | R.R.R.RhRhR.R.O. |
    C.R.R.ChRhR.R.Rh | C.R.R.ChRhR.R.Rh | C.R.R.R.R.R.R.R. | C..O..C......... |
"""

# Intensity: a solo where the lead rests, and sweeps over the chords where it sings.

_SWEEP = "1 2 3 4 5 4 3 2 1 2 3 4 5 4 3 2"
_PEDAL = "5 4 3 4 5 4 3 4 5 4 3 2 4 3 2 1"

SOLO = f"""
    r:8 E5 G5 B5 G5 E5 G5 B5 D6                   | E6:8 D6 B5 A5 G5 B5 A5 G5 F#5 |
    G5 E5 C5 E5 G5 E5 C6 G5 E6 C6 G5 C6 B5 A5 G5 E5 | F#5 G5 A5 B5 A5:6 F#5:2 A5:2 D6:2 |
    E6 B5 G5 B5 E6 B5 G5 B5 D6 B5 G5 B5 D6 B5 G5 B5 | C6 B5 A5 G5 B5 A5 G5 F#5 E5:8 |
    E5 F#5 G5 A5 G5 A5 B5 C6 B5 C6 D6 E6 C6:4     | D#6:3 B5:3 F#5:2 B5:8 |
    {"r:16 |" * 24}
"""
SWEEPS = f"""
    {"r:16 |" * 8}
    {f"{_SWEEP} | {_PEDAL} |" * 12}
"""
DOUBLE_KICK = "kkkkkkkkkkkkkkkk |" * 32
SHAKER = "NhhhOhhhHhhhOhhh | HhhhOhhhHhhhOhOh |" * 16

# Finale: the orchestra strikes with the guitars, and a second lead joins in thirds.

ORCHESTRA_HITS = """
    O:4 r:12        | r:16              | O:4 r:12    | O:4 r:4 O:4 r:4          |
    O:4 r:12        | r:16              | O:4 r:12    | O:3 O:3 O:4 r:2 O:4      |
    O:4 r:12        | r:12 O:4          | O:4 r:12    | r:12 O:4                 |
    O:4 r:12        | r:12 O:4          | O:6 O:6 O:4 | r:8 O:2 O:2 O:2 r:2      |
    O:8 r:8         | r:6 O:6 r:4       | O:8 r:8     | r:6 O:6 r:4              |
    O:8 r:8         | r:6 O:6 r:4       | O:8 r:8     | r:6 O:6 r:4              |
    O:6 O:6 O:4     | O:8 r:8           | O:6 O:6 O:4 | O:8 r:8                  |
    O:6 O:6 O:4     | O:6 O:6 O:4       | O:12 r:4    | O:3 O:3 O:4 r:6          |
"""

# March: Survival's band. War drums at half time, a pulsing bass, and a horn call of its own.

_TRAMP = "K..3..3.S...2.3. | K..3..3.S.2.2.11 | K..3..3.S...2.3. |"
_CHARGE = "K.33K.3.S.33K.2. | K.33K.3.S.22K.11 | K.33K.3.S.33K.2. |"
WAR_DRUMS = f"""
    {f"{_TRAMP} K..3..3.S.112233 |" * 4}
    {f"{_CHARGE} K.3.S.3.11223333 |" * 4}
"""
PULSE = "O:2 O O o:2 O O O:2 O O o:2 O:2 | O:2 O O o:2 O O o:2 O:2 o O o O"
HORNS = """
    E4:6 E4:2 B4:8  | A4:4 G4:4 E4:8   | E4:6 E4:2 C5:8  | A4:4 F#4:4 D4:8  |
    E4:6 E4:2 B4:8  | D5:4 B4:4 G4:8   | G4:6 E4:2 C4:8  | B3:8 D#4:4 F#4:4 |
    G4:16           | E4:8 r:8         | A4:16           | F#4:8 r:8        |
    E4:8 A4:8       | C5:12 A4:4       | F#4:16          | D#4:8 r:8        |
    G4:6 G4:2 B4:8  | G4:8 E4:8        | E4:6 E4:2 G4:8  | E4:8 C4:8        |
    D4:6 D4:2 G4:8  | B4:8 G4:8        | F#4:6 F#4:2 A4:8 | D5:8 A4:8       |
    E4:8 C5:8       | D5:8 A4:8        | B4:8 G4:8       | G4:8 E4:8        |
    C5:8 A4:8       | G4:8 E4:8        | B4:16           | F#4:8 r:8        |
"""

# Maze: a clock, and muted strings on tiptoe.

CLOCK = "H...h...H...h... | H...h...H...h.hh |" * 16
TIPTOE = """
    1:2 r:2 3:2 r:2 2:2 r:2 3:2 4:2 | 3:2 r:2 2:2 r:4 1:2 2:2 r:2 |
    1:2 r:2 3:2 r:2 4:2 r:2 5:2 4:2 | 3:2 r:2 4 3 2 r 1:2 r:6     |
"""
FOOTSTEPS = "O:3 r:5 O:3 r:3 o:2 | O:3 r:5 o:2 r:2 O:2 r:2"
