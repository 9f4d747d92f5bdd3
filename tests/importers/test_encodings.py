import pytest

from tests.support.samples import file


def roster(names, encoding):
    return ("Name,VIT\n" + "".join(f"{name},4\n" for name in names)).encode(encoding)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Иван", "Ольга"]),
        ("cp1250", ["Łukasz", "Małgorzata"]),
        ("cp1250", ["Jiří", "Zdeněk"]),
        ("cp1253", ["Νίκος", "Ελένη"]),
        ("cp1254", ["Ayşe", "Çağrı"]),
        ("gbk", ["张伟", "王芳"]),
        ("mac_roman", ["René", "Björn"]),
        ("cp1252", ["Søren", "Zoë", "Niccolò"]),
    ],
)
def test_a_short_roster_gets_its_names(gm, monkeypatch, encoding, names):
    monkeypatch.setenv("LC_ALL", "C")
    assert gm(f"import {file(roster(names, encoding))}")["added"] == names
    assert f"which gives {names[0]}" in gm.reply.text


def test_the_locale_settles_a_doubt(gm, monkeypatch):
    name = file(roster(["Peña"], "cp1252"))
    for locale, expected in (("es_ES.UTF-8", "Peña"), ("pl_PL.UTF-8", "Peńa")):
        monkeypatch.setenv("LC_ALL", locale)
        assert gm(f"import {name}")["added"] == [expected]


def test_a_named_encoding_is_used(gm):
    assert gm(f"import {file(roster(['Zoë'], 'cp437'))} encoding=cp437")["added"] == ["Zoë"]


@pytest.mark.parametrize(
    ("encoding", "words"), [("elvish", "not an encoding"), ("hex", "not an encoding"), ("utf-8", "not in utf-8")]
)
def test_a_wrong_encoding_is_refused(gm, encoding, words):
    assert words in gm.refused(f"import {file(roster(['Zoë'], 'cp1252'))} encoding={encoding}", "invalid")
