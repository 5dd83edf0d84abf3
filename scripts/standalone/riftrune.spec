"""PyInstaller's recipe. scripts/build_standalone.py prepares its files, and runs it."""

import sys
from fnmatch import fnmatch
from importlib.metadata import distribution
from pathlib import Path

from PyInstaller.utils.hooks import collect_dynamic_libs

WORK = Path(workpath).parent
GAME = WORK / "game"
PACKAGE = distribution("riftrune")

# Optional imports of the libraries, and the extra for training agents.
UNUSED_MODULES = """
    _curses _pytest _sqlite3 _ssl curses gymnasium hypothesis IPython matplotlib mypy
    numba.cuda numba.np.ufunc.omppool numba.np.ufunc.tbbpool numba.testing numba.tests
    pettingzoo PIL pkg_resources pygame.midi pygame.pypm pygments pytest
    readline setuptools sqlite3 ssl tkinter yaml
""".split()

# The graphics driver loads these too, and may need newer ones than this machine has.
SYSTEM_LIBRARIES = """
    libstdc++.so* libgcc_s.so* libz.so* libzstd.so* libexpat.so* libGL*.so* libEGL.so*
    libOpenGL.so* libX*.so* libxcb*.so* libdrm.so* libgbm.so* libwayland-*.so*
    libbsd.so* libmd.so* libmvec.so*
""".split()


def module_name(file):
    return ".".join(file.relative_to(GAME).with_suffix("").parts).removesuffix(".__init__")


# All of them, since some are only started or imported by name.
GAME_MODULES = [module_name(file) for file in sorted(GAME.rglob("*.py"))]
IMPORTED_FROM_C = ["numba._devicearray"]


def metadata_of(package):
    """The game reads versions from this file. The rest of its folder names the builder's paths."""
    folder = WORK / "metadata" / f"{package.name}-{package.version}.dist-info"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "METADATA").write_text(package.read_text("METADATA"), "utf-8")
    return folder / "METADATA", folder.name


found = Analysis(
    ["entry.py"],
    pathex=[GAME],
    binaries=collect_dynamic_libs("iroh"),  # it loads its library by a path that it computes
    hiddenimports=[*GAME_MODULES, *IMPORTED_FROM_C],
    datas=[(GAME / "riftrune", "riftrune"), *map(metadata_of, (PACKAGE, distribution("numba")))],
    excludes=UNUSED_MODULES,
)
modules = [entry for entry in found.pure if entry[0].partition(".")[0] != "riftrune"]
binaries = [
    entry
    for entry in found.binaries
    if not any(fnmatch(entry[0], pattern) for pattern in SYSTEM_LIBRARIES)
]
# The game uses only Babel's parser and plural rules, and none of its 30 MB of locales.
found.datas = [entry for entry in found.datas if "locale-data" not in entry[0]]
files = (*modules, *binaries, *found.datas)
sources = "\n".join(source for _, source, kind in files if kind != "SYMLINK")
Path(workpath, "sources.txt").write_text(sources, "utf-8")

archive = PYZ(modules)
if sys.platform == "win32":
    # A program has a console or has none: one is for players, and one for the commands.
    icon = str(WORK / "riftrune.ico")
    programs = [
        EXE(archive, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
        for name, console in (("Riftrune", False), ("riftrune-console", True))
    ]
else:
    console = sys.platform != "darwin"
    programs = [EXE(archive, found.scripts, exclude_binaries=True, name="riftrune", console=console)]
folder = COLLECT(*programs, binaries, found.datas, name="Riftrune")
if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Riftrune.app",
        icon=str(WORK / "riftrune.icns"),
        bundle_identifier="game.riftrune",
        version=PACKAGE.version,
        info_plist={
            "LSApplicationCategoryType": "public.app-category.action-games",
            "NSLocalNetworkUsageDescription": "Riftrune lists the games on your network.",
        },
    )
