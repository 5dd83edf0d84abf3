"""Shortcuts go by the Latin letter, and by the key's place where the layout has none."""

import pygame
import pytest


@pytest.mark.parametrize(
    ("place", "letter", "pasted"),
    [("V", "м", "here"), ("V", "ω", "here"), ("PERIOD", "v", "here"), ("V", "k", "")],
    ids=["russian", "greek", "dvorak", "not in dvorak"],
)
def test_control_and_v_paste(couch, monkeypatch, place, letter, pasted):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "here")
    couch.choose("main.online", "online.address.label")
    scancode = getattr(pygame, f"KSCAN_{place}")
    couch.send(pygame.KEYDOWN, scancode=scancode, key=ord(letter), mod=pygame.KMOD_LCTRL)
    assert couch.game.top.text == pasted


def test_the_boss_list_s_code_can_be_typed_in_russian(couch):
    for place, letter in zip("IDKFA", "швлаф", strict=True):
        couch.send(pygame.KEYDOWN, scancode=getattr(pygame, f"KSCAN_{place}"), key=ord(letter))
    couch.wait_for("BossList")
