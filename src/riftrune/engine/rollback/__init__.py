"""Rollback netcode with an authoritative host. It knows no socket, no clock and no game.

The game implements `Simulation`. The host's `HostSession` decides each seat's final input for each
frame. Every player's machine, the host's too, runs a `ClientSession`, whose `SyncLayer` predicts
the inputs that are not final yet and rolls back when a prediction was wrong. Both sessions are
ticked at `TICK_RATE`, and exchange the two packets in `packets.py`.
"""
