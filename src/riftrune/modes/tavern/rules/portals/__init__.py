"""The portals: their danger, twist and reward, their life cycle, and the ways out of them."""
