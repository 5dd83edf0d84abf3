"""The notation for effects on screen: layers of shapes whose values are formulas of time.

`layers.py` compiles a drawing's table into the instructions of `program.py`, and one call of the
kernel in `interpreter.py` turns any number of playing drawings into a canvas's records.
"""
