"""The `start` case's baseline: a process that only imports the libraries that any picture needs."""

if __name__ == "__main__":
    import moderngl
    import numpy
    import pygame

    print(moderngl.__version__, numpy.__version__, pygame.__version__, flush=True)
