"""Filters raw datagrams before ENet parses them.

One fragment can make ENet set aside 32 MiB, and the binding hides that limit. The game never lets
ENet split a message, so a datagram with a fragment in it is dropped.
"""

from typing import Final

_SENT_TIME: Final = 0x80
_COMPRESSED: Final = 0x40
_COMMAND_MASK: Final = 0x0F
# By number: acknowledge, connect, verify, disconnect, ping, bandwidth limit, throttle.
_FIXED_BYTES: Final = {1: 8, 2: 48, 3: 44, 4: 8, 5: 4, 10: 12, 11: 16}
# Reliable, unreliable, unsequenced. Each ends with the length of the data that follows it.
_HEADER_BYTES: Final = {6: 6, 7: 8, 9: 8}


def is_allowed(datagram: bytes) -> bool:
    """Whether it holds only whole commands of the kinds that the game uses."""
    if len(datagram) < 2 or datagram[0] & _COMPRESSED:
        return False
    offset = 4 if datagram[0] & _SENT_TIME else 2
    while offset < len(datagram):
        command = datagram[offset] & _COMMAND_MASK
        if command in _FIXED_BYTES:
            offset += _FIXED_BYTES[command]
        elif command in _HEADER_BYTES:
            offset += _HEADER_BYTES[command]
            offset += int.from_bytes(datagram[offset - 2 : offset])
        else:
            return False
    return offset == len(datagram)
