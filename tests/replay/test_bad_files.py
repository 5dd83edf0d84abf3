"""A cut replay plays as far as it is whole. Any other fault is refused with its reason."""

import zlib
from collections import Counter
from random import Random

import pytest
from msgspec import msgpack
from support import replay_fuzz
from support.listening import Recorder as SoundLog
from support.replay_fuzz import file_of, parts_of, rewritten

from riftrune.content.loader import built_in_catalog
from riftrune.presentation.text.languages import translator_for
from riftrune.profile.settings import Settings
from riftrune.replay.files import chunks, reader
from riftrune.replay.files.chunks import Kind
from riftrune.replay.files.reader import BadReplayError, Replay
from riftrune.replay.inspection import MismatchError, verify
from riftrune.replay.playback import Playback
from riftrune.screens.replays.presenter import ReplayPresenter


@pytest.fixture
def opened(tmp_path):
    def open_bytes(data):
        (tmp_path / "a.replay").write_bytes(data)
        return Replay(tmp_path / "a.replay")

    return open_bytes


@pytest.mark.slow
@pytest.mark.parametrize("zeros", [0, 100_000], ids=["cut", "power lost"])
def test_a_cut_replay_has_every_block_that_is_whole(match, opened, zeros):
    parts = parts_of(match.data)
    blocks = [(len(file_of(parts[: n + 1])), p[1] + p[2]) for n, p in enumerate(parts) if p[2]]
    edges = [end + off for end, _ in blocks[1:] for off in (-5, 0, 5)]
    for length in [*edges, *Random(3).sample(range(blocks[0][0], len(match.data) - 40), 40)]:
        replay = opened(match.data[:length] + bytes(zeros))
        assert replay.frames == max(frames for end, frames in blocks if end <= length)
        assert not replay.is_complete
    assert verify(replay, built_in_catalog()) == []


def test_any_flipped_bit_is_refused(match, opened):
    lots = Random(4)
    for place in [*range(60), *lots.sample(range(len(match.data)), 200)]:
        data = bytearray(match.data)
        data[place] ^= 1 << lots.randrange(8)
        with pytest.raises(BadReplayError):
            opened(data)


def _without_a_block(data):
    parts = parts_of(data)
    parts.remove([part for part in parts if part[0] == Kind.BLOCK][2])
    return file_of(parts)


def _with_a_bomb(data):
    parts = parts_of(data)
    parts[0][3] = zlib.compress(bytes(50 << 20), 1)
    return file_of(parts)


def _of_another_mode(data):
    return rewritten(data, Kind.HEADER, lambda header: header["legend"].update(mode="golf"))


@pytest.mark.parametrize(
    ("spoil", "reason", "text"),
    [
        (lambda data: b"", "empty", "ends before its first frame"),
        (lambda data: data[:500], "empty", "ends before its first frame"),
        (lambda data: b"\x89PNG\r\n" + data, "foreign", "is not a Riftrune replay"),
        (lambda data: chunks.MAGIC + b"\x02\x00" + data[16:], "newer", "its format is 2"),
        (_of_another_mode, "newer", "a mode that this version lacks: 'golf'"),
        (_without_a_block, "damaged", "a chunk is missing"),
        (_with_a_bomb, "damaged", f"over {reader.MAX_HEADER_BYTES} bytes when unpacked"),
        (lambda data: file_of([[9, 0, 0, b""]] * 50_001), "large", "limit of 50000 chunks"),
    ],
)
def test_a_refusal_names_the_file_and_the_reason(match, opened, spoil, reason, text):
    with pytest.raises(BadReplayError, match=f"a.replay: .*{text}") as refusal:
        opened(spoil(match.data))
    assert (refusal.value.reason, refusal.value.exit_status) == (reason, 2)


def test_a_file_over_the_limit_is_refused_unread(match, opened, monkeypatch):
    monkeypatch.setattr(chunks, "MAX_FILE_BYTES", 1000)
    with pytest.raises(BadReplayError, match="larger than the limit"):
        opened(match.data)


@pytest.mark.parametrize(("name", "text"), [("", "is not a file"), ("none", "cannot be read")])
def test_what_is_no_file_is_refused(tmp_path, name, text):
    with pytest.raises(BadReplayError, match=text):
        Replay(tmp_path / name)


def test_chunks_of_an_unknown_kind_are_skipped(match, opened):
    parts = parts_of(match.data)
    assert opened(file_of([parts[0], [99, 0, 0, b"later"], *parts[1:]])).frames == 1500


def test_names_lose_what_a_terminal_would_obey(match, opened):
    data = rewritten(
        match.data, Kind.HEADER, lambda header: header.update(names=["a\x1b[2J\n"] * 4)
    )
    assert opened(data).names == ["a[2J"] * 4


def _swap_inputs(block):
    block["inputs"].reverse()


def _swap_places(block):
    columns = block["strips"][0]["columns"]
    columns["x"], columns["y"] = columns["y"], columns["x"]


@pytest.mark.parametrize(("forge", "what"), [(_swap_inputs, "checksum"), (_swap_places, "track")])
def test_a_forged_replay_plays_but_does_not_verify(match, opened, forge, what):
    replay = opened(rewritten(match.data, Kind.BLOCK, forge))
    Playback(replay, built_in_catalog()).seek(700)
    with pytest.raises(MismatchError, match=rf"{what} at tick \d+ does not follow"):
        verify(replay, built_in_catalog())


def test_spells_the_size_of_a_planet_do_not_stall_the_picture(match, opened):
    def inflate_shapes(block):
        deltas = [msgpack.decode(delta) for delta in block["moments"]]
        for _, _, events in deltas:
            for shape in (one for event in events for one in event if type(one) is list):
                if len(shape) == 7:
                    shape[2] = shape[5] = 10**11
        block["moments"] = list(map(msgpack.encode, deltas))

    replay = opened(rewritten(match.data, Kind.BLOCK, inflate_shapes))
    presenter = ReplayPresenter(replay, Settings(), translator_for(), SoundLog())
    for frame in range(600):
        presenter.step()
        assert frame % 5 or len(presenter.frame().panes[0].world) < 50_000


@pytest.mark.slow
@pytest.mark.long
def test_fuzzing_reaches_every_stage_and_ends_in_play_or_a_refusal(tmp_path):
    samples = replay_fuzz.samples()
    outcomes = Counter(
        replay_fuzz.run_case(samples[seed % len(samples)], seed, tmp_path / "case", shown_one_in=3)
        for seed in range(300)
    )
    assert set(outcomes) >= {"refused in opening", "refused in playback", "played", "shown"}
