"""The `start` case's baseline: a process that only imports the libraries that any picture needs."""

if __name__ == "__main__":
    import moderngl
    import numpy
    import pygame

    print(moderngl.__name__, numpy.__name__, pygame.__name__, flush=True)
