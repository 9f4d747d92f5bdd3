from pathlib import Path

import pytest

from tests.support.samples import SCRIPT, imported


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_reads_the_same_however_it_was_saved(encoding):
    assert imported(SCRIPT.replace('"Old Zoë"', "“Old Zoë”").replace("\n", "\r\n").encode(encoding)) == imported(SCRIPT)


def test_an_oversized_file_is_refused_unread(gm):
    with Path("big").open("wb") as big:
        big.truncate(200_000_001)
    assert "200 MB" in gm.refused("import big", "invalid")
