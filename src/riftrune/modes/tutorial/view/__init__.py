"""The tutorial's picture and music."""
