"""The Tavern's three pieces, of 32 bars each. They keep to the theme's scale, as the effects do.

    hearth   a slow reel in G major: a tune, its repeat, a higher turn, and the tune's end again
    delve    a riff that circles E, and a lead that climbs out of it twice
    siege    the hearth's tune in the minor, on horns, over guitars that never let up

Four bars stand on a line. `notation` explains the signs.
"""

HEARTH_CHORDS = """
    G  | G  | C  | G  |  Em | C  | D  | D  |
    G  | G  | C  | G  |  Em | C  | D  | G  |
    C  | C  | G  | G  |  Am | Em | C  | D  |
    G  | Bm | C  | G  |  Am | D  | G  | D  |
"""
_TUNE = "D5:6 B4:2 G4:4 B4:4 | D5:4 G5:4 D5:8 | E5:6 D5:2 C5:4 E5:4 | D5:4 B4:4 G4:8 |"
HEARTH_TUNE = f"""
    {_TUNE}
    B4:6 A4:2 G4:4 B4:4 | C5:4 E5:4 G5:6 E5:2  | D5:6 E5:2 D5:4 B4:4  | A4:12 r:4            |
    {_TUNE}
    B4:6 D5:2 E5:4 G5:4 | E5:6 D5:2 C5:4 B4:4  | A4:6 B4:2 A4:4 F#4:4 | G4:12 r:4            |
    G5:12 E5:4          | G5:4 A5:4 G5:4 E5:4  | D5:12 B4:4           | D5:4 E5:4 D5:4 B4:4  |
    C5:6 E5:2 A5:8      | G5:6 F#5:2 E5:8      | E5:4 G5:4 E5:4 C5:4  | D5:8 E5:4 F#5:4      |
    G5:6 D5:2 B4:4 D5:4 | F#5:6 D5:2 B4:8      | E5:6 D5:2 C5:4 E5:4  | D5:4 B4:4 G4:8       |
    A4:6 B4:2 C5:4 E5:4 | D5:6 C5:2 A4:4 F#4:4 | G4:16                | r:8 A4:4 C5:4        |
"""
LUTE = "1:4 3:2 4:2 5:4 3:4 | 1:4 4:2 5:2 6:4 4:2 3:2"
HEARTH_BASS = "O:6 r:2 3:6 r:2"
HAND_DRUM = "3.....2.3...2... | 3.....2.3...2.22 |" * 16
TAMBOURINE = "................ |" * 8 + "....H..h....H... | ....H..h....H.h. |" * 12

DELVE_CHORDS = """
    Em | Em | Em | D  |  Em | Em | C  | D  |
    Am | Am | Em | Em |  Am | Am | B  | B  |
    Em | G  | D  | Am |  Em | G  | D  | D  |
    C  | D  | Em | G  |  C  | Am | B  | B  |
"""
_CIRCLE = "O:3 x x:2 O:3 x x:2 G2:2 F#2:2 | O:3 x x:2 O:3 x x:2 B2:2 A2:2 |"
_STALK = "O:3 x x:2 O:3 x x:2 O:4 |"
_OPEN = "O:6 O:6 x x O:2 |"
DELVE_GUITAR = f"""
    {f"{_CIRCLE} {_STALK * 2}" * 2}
    {_STALK * 7} O:2 O:2 O:2 O:2 x x x x O:4 |
    {_OPEN * 15} O:3 O:3 O:2 x x x x O:4 |
"""
DELVE_BASS = "O:6 O:6 o:2 O:2 | O:6 O:4 O:2 O:4"
DELVE_LEAD = """
    r:16                | r:16                 | r:16                 | r:16                 |
    B4:6 G4:6 E4:4      | B4:4 A4:2 G4:2 E4:8  | C5:6 G4:6 E4:4       | F#4:8 A4:8           |
    A4:12 C5:2 B4:2     | A4:4 E5:4 C5:8       | B4:12 A4:2 G4:2      | E4:8 r:8             |
    A4:6 C5:6 E5:4      | A5:8 G5:4 E5:4       | F#5:12 E5:4          | D#5:8 B4:8           |
    E5:6 G5:6 B5:4      | B5:6 A5:2 G5:8       | F#5:6 E5:2 D5:4 F#5:4 | E5:12 r:4           |
    E5:6 G5:6 B5:4      | D6:6 B5:2 G5:8       | A5:6 G5:2 F#5:4 G5:4 | A5:12 r:4            |
    G5:6 E5:6 C5:4      | A5:6 F#5:6 D5:4      | B5:6 G5:6 E5:4       | D5:4 G5:4 B5:8       |
    C6:8 B5:4 G5:4      | A5:8 E5:4 C5:4       | B4:4 D#5:4 F#5:8     | B5:12 r:4            |
"""
_STEP = "K...S.K...K.S..s | K...S.K..sK.S.s. | K...S.K...K.S..s |"
_RUN = "K.K.S.K..sK.S..s | K..sS.K..sKKS.zs | K.K.S.K..sK.S..s |"
DELVE_DRUMS = f"{_STEP} K...S.K.S.11.233 |" * 4 + f"{_RUN} K.sSK.sSSS112233 |" * 4
DELVE_CYMBALS = (
    f"C.H.H.H.H.H.H.Hh | {'H.HhH.H.H.HhH.O. |' * 3}" * 4
    + f"C.R.R.R.R.RhR.Rh | {'R.RhR.R.R.RhR.Rh |' * 3}" * 4
)

SIEGE_CHORDS = """
    Em | Em | C  | Em |  Am | C  | B  | B  |
    Em | Em | C  | Em |  Am | C  | B  | Em |
    C  | C  | Em | Em |  Am | Em | C  | B  |
    Em | D  | C  | B  |  Am | C  | B  | B  |
"""
_ALARM = "B4:6 G4:2 E4:4 G4:4 | B4:4 E5:4 B4:8 | C5:6 B4:2 G4:4 C5:4 | B4:4 G4:4 E4:8 |"
SIEGE_TUNE = f"""
    {_ALARM}
    A4:6 G4:2 E4:4 A4:4 | G4:4 C5:4 E5:6 C5:2  | B4:6 C5:2 B4:4 A4:4  | F#4:12 r:4           |
    {_ALARM}
    A4:6 B4:2 C5:4 E5:4 | C5:6 B4:2 G4:4 E4:4  | F#4:6 G4:2 F#4:4 D#4:4 | E4:12 r:4          |
    E5:12 C5:4          | E5:4 F#5:4 E5:4 C5:4 | B4:12 G4:4           | B4:4 C5:4 B4:4 G4:4  |
    A4:6 C5:2 E5:8      | E5:6 D5:2 B4:8       | C5:4 E5:4 C5:4 G4:4  | B4:8 C5:4 D#5:4      |
    E5:6 B4:2 G4:4 B4:4 | D5:6 A4:2 F#4:8      | C5:6 G4:2 E4:4 G4:4  | B4:4 F#4:4 D#4:8     |
    A4:6 B4:2 C5:8      | C5:6 D5:2 E5:8       | F#5:16               | D#5:8 B4:8           |
"""
SIEGE_GUITAR = "O:2 x x x x x x O:2 x x x x x x | O:2 x x x x O:2 x x x x O:4"
SIEGE_BASS = "O:2 O:2 O:2 O:2 O:2 O:2 o:2 O:2"
SIEGE_HITS = "O:4 r:12 | r:16 | O:4 r:12 | r:8 O:4 O:4"
_STORM = "K.k.S.k.K.kkS.k. | K.k.S.k.K.kkS.33 | K.k.S.k.K.kkS.kk |"
SIEGE_DRUMS = f"{_STORM} K.33S.22SS112233 |" * 8
SIEGE_CYMBALS = f"C...N...R...N... | {'R...N...R...N.R. |' * 3}" * 8
