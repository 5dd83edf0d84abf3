"""What a later release might bring."""

# Ahead of the built-in files, these move the numbers of all that rows and state refer to.
NEW_CONTENT = """
status.itch = { frames = 60 }
tile.moss = { flags = ["footing"] }
enemy.gnat = { hp = 1, radius = 0.2 }
pickup.pebble = { share = 0 }
[ability.sneeze]
trigger = "timer"
cooldown_frames = 60
effects = [{ type = "heal", amount = 1 }]
"""
