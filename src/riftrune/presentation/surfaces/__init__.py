"""Draws the surfaces that lie on the floor, such as flames, ice and water."""
