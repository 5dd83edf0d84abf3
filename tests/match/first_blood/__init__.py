"""A tiny mode, which shows all that a new mode needs: whoever lands the first hit wins."""
