"""Rollback with an authoritative host. It knows no socket, no clock and no mode.

The host's `Referee` makes each seat's inputs final. Every player's machine, the host's too, runs a
`Follower`, which plays ahead of them on a `Timeline`. Both are ticked 60 times a second, and trade
the two packets of `packets`.
"""
