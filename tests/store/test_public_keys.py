"""Which key files are registered, and that every registered key logs in."""

import base64
import shutil
import subprocess
import sys

import asyncssh
import pytest

if sys.platform == "win32" or not shutil.which("ssh"):
    pytest.skip("needs the OpenSSH client and a pty", allow_module_level=True)

from tests.support.ssh import Host
from tracker.store.errors import FileError
from tracker.store.public_keys import read_keys

KEY = asyncssh.generate_private_key("ssh-ed25519")
LINE = KEY.export_public_key().decode().strip()
BASE64 = LINE.split()[1]
OTHER_LINE = asyncssh.generate_private_key("ssh-ed25519").export_public_key().decode().strip()
PUTTY = (
    "---- BEGIN SSH2 PUBLIC KEY ----\r\n"
    'Comment: "Zoë\'s key, with a comment that \\\r\ngoes on"\r\n'
    "Subject: zoe\r\n"
    f"{BASE64[:64]}\r\n{BASE64[64:]}\r\n"
    "---- END SSH2 PUBLIC KEY ----\r\n"
)


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "keys").write_bytes(text.encode(encoding))
        return read_keys(tmp_path / "keys")

    return read


def keygen(*args):
    return subprocess.run(["ssh-keygen", "-q", *args], capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        f'# {OTHER_LINE}\n\n  {LINE} Zoë\'s "laptop", from="home", not the PRIVATE KEY\n',
        f'no-port-forwarding,No-X11-Forwarding,permitopen="a,b {OTHER_LINE}" {LINE}',
        f"restrict,pty {LINE}",
        PUTTY,
    ],
    ids=["comments", "harmless options", "restrict with pty", "putty"],
)
def test_a_key_is_read(read, text, encoding):
    assert read(text, encoding) == (BASE64,)


def test_one_file_may_mix_both_forms(read):
    assert read(PUTTY + OTHER_LINE) == (BASE64, OTHER_LINE.split()[1])


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ('from="10.0.0.1,10.0.0.2"', "from"),
        ('no-user-rc,expiry-time="20200101"', "expiry-time"),
        (r'command="echo \"a b\""', "command"),
        ("pty,restrict", "restrict"),
        *((name, name) for name in ("cert-authority", "verify-required", "no-touch-required", "no-pty", "@revoked")),
    ],
)
def test_an_option_that_would_be_dropped_is_refused(read, options, named):
    with pytest.raises(FileError, match=f'line 2: .* option "{named}"'):
        read(f"{OTHER_LINE}\n{options} {LINE}\n")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (KEY.generate_user_certificate(KEY, "ana").export_certificate().decode(), "certificate.*plain public key"),
        (KEY.generate_user_certificate(KEY, "ana").export_certificate("rfc4716").decode(), "is a certificate"),
        (KEY.export_private_key().decode(), "private key"),
        ("PuTTY-User-Key-File-3: ssh-ed25519\nEncryption: none\n", "private key"),
        ("---- BEGIN SSH2 ENCRYPTED PRIVATE KEY ----\n", "private key"),
        (LINE[:-8], "line 1: the key is damaged"),
        (f"{OTHER_LINE}\nssh-rsa {BASE64}", "line 2: the key is damaged"),
        (PUTTY[:-33], "line 1: the key is damaged"),
        (f"{LINE}\n" * 1000, "too large"),
    ],
    ids=["certificate", "putty certificate", "private", "ppk", "ssh.com", "cut", "wrong kind", "no end", "large"],
)
def test_a_key_that_could_not_log_in_is_refused(read, text, words):
    with pytest.raises(FileError, match=words):
        read(text)


def test_an_obsolete_key_is_refused(read):
    modulus = b"\0" + b"\xff" * 96
    short_rsa = b"\0\0\0\x07ssh-rsa\0\0\0\x03\x01\0\x01" + len(modulus).to_bytes(4) + modulus
    dsa = asyncssh.generate_private_key("ssh-dss").export_public_key().decode()
    for line in (dsa, f"ssh-rsa {base64.b64encode(short_rsa).decode()}"):
        with pytest.raises(FileError, match="no longer takes"):
            read(line)


def test_every_kind_of_registered_key_logs_in(tmp_path):
    kinds = ("rsa", "ecdsa", "ed25519")
    for kind in kinds:
        keygen("-t", kind, "-N", "", "-f", tmp_path / kind)
    (tmp_path / "all").write_text("".join(keygen("-e", "-f", tmp_path / kind) for kind in kinds))
    host = Host(tmp_path, f"seat ana key={tmp_path / 'all'}")
    try:
        host.serve()
        assert [host.lines("ana", key=kind).returncode for kind in (*kinds, "other")] == [0, 0, 0, 255]
    finally:
        host.close()
