"""The music of the ladder's boss: E minor, with the chord of F a half step above its home.

    bars  1-8    a fall from the fifth to the flat second, on horns
    bars  9-16   the same, answered from above
    bars 17-24   a climb through C, D and E minor
    bars 25-32   long notes over a sinking bass, and B major leads back

Four bars stand on a line. `notation` explains the signs.
"""

CHORDS = """
    Em | Em | F  | Em |  Em | G  | F  | B  |
    Em | Em | F  | Em |  Am | F  | B  | B  |
    C  | D  | Em | Em |  C  | D  | B  | B  |
    Em | D  | C  | G  |  Am | F  | B  | B  |
"""
_FALL = "B4:6 B4:2 G4:4 B4:4 | E5:8 B4:8 | C5:6 A4:2 F4:8 | E4:12 r:4 |"
TUNE = f"""
    {_FALL}
    G4:6 G4:2 B4:4 E5:4 | D5:8 B4:8            | C5:6 A4:2 F5:8       | D#5:12 r:4           |
    {_FALL}
    E5:6 C5:2 A4:4 E5:4 | F5:6 C5:2 A4:4 F5:4  | F#5:8 D#5:8          | B4:12 r:4            |
    E4:4 G4:4 C5:8      | F#4:4 A4:4 D5:8      | G4:4 B4:4 E5:8       | G5:6 F#5:2 E5:8      |
    G4:4 C5:4 E5:8      | A4:4 D5:4 F#5:8      | F#5:6 E5:2 D#5:8     | B4:4 D#5:4 F#5:8     |
    G5:16               | F#5:12 D5:4          | E5:16                | D5:12 B4:4           |
    C5:8 E5:8           | F5:8 C5:4 A4:4       | B4:16                | F#4:8 D#4:4 r:4      |
"""
GUITAR = "O:3 O:3 O:2 x x x x O:2 x x | O:3 O:3 O:2 x x x x x x x x"
BASS = "O:3 O:3 O:2 O:2 O:2 o:2 O:2"
HITS = "O:3 O:3 O:2 r:8 | r:16 | O:3 O:3 O:2 r:8 | O:8 r:8"
_STAMP = "K..K..K.S...K.kk | K..K..K.S.kkS.kk | K..K..K.S...K.kk | K..K..K.S.112233 |"
_RUN = "KkkkSkkkKkkkSkkk | KkkkSkkkKkkkSk33 | KkkkSkkkKkkkSkkk | K.33S.22SS112233 |"
DRUMS = _STAMP * 4 + _RUN * 3 + _STAMP
CYMBALS = f"C.....O.R...R... | {'O.....O.R...R.R. |' * 3}" * 8
