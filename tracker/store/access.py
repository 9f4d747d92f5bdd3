"""Who may log in: public keys and hashed invite codes, by seat name. None of it is in a save."""

import base64
import hashlib
import hmac
import os
import re
import secrets
from pathlib import Path

import msgspec

from tracker.core.structs import replace
from tracker.store.format import FileError

ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
"""With nothing that can be misread: twelve of these make about 59 bits."""
PUBLIC_KEY = re.compile(r"(?:^|\s)((?:ssh|ecdsa|sk)-[\w@.-]+)\s+([A-Za-z0-9+/]{20,}=*)", re.MULTILINE)
LARGEST_KEY_FILE = 1 << 16


class Credentials(msgspec.Struct, frozen=True, omit_defaults=True):
    keys: tuple[str, ...] = ()
    """Each as the base64 field of an OpenSSH public key."""
    salt: str = ""
    code_hash: str = ""

    def takes_code(self, code: str) -> bool:
        return hmac.compare_digest(_hashed(code, self.salt), self.code_hash)


def _hashed(code: str, salt: str) -> str:
    """Dashes, spaces and letter case do not count, since a code is read out."""
    letters = re.sub(r"[\s-]", "", code.lower())
    return hashlib.pbkdf2_hmac("sha256", letters.encode(errors="replace"), salt.encode(), 10_000).hex()


def read_keys(path: Path) -> tuple[str, ...]:
    try:
        if path.exists() and not path.is_file():
            raise FileError(f"{path} is not a file")
        with path.open("rb") as file:
            data = file.read(LARGEST_KEY_FILE)
    except OSError as error:
        raise FileError.of(path, error) from None
    text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", errors="replace")
    if "PRIVATE KEY" in text:
        raise FileError(f"{path} is a private key, which should stay with its owner. Use the .pub file")
    found = PUBLIC_KEY.findall(re.sub(r"(?m)^\s*#.*", "", text))
    keys = tuple(key for kind, key in found if len(key) % 4 == 0 and _is_key(kind, key))
    if not keys:
        raise FileError(f"{path} has no OpenSSH public key: a line that starts like ssh-ed25519 AAAA")
    return keys


def _is_key(kind: str, key: str) -> bool:
    try:
        return base64.b64decode(key)[4:].startswith(kind.encode())
    except ValueError:
        return False


def write_private(path: Path, data: bytes) -> None:
    """All at once, and readable by its owner alone."""
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "wb") as file:
            file.write(data)
        draft.replace(path)
    except OSError as error:
        raise FileError.of(path, error) from None


class Access:
    """With no path, nothing is stored."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._unstored: dict[str, Credentials] = {}

    def passes(self) -> dict[str, Credentials]:
        if not (self._path and self._path.exists()):
            return dict(self._unstored)
        try:
            return msgspec.json.decode(self._path.read_bytes(), type=dict[str, Credentials])
        except OSError as error:
            raise FileError.of(self._path, error) from None
        except ValueError as error:
            raise FileError(f"{self._path} is damaged ({error}). Delete it, and seat everyone again") from None

    def store(self, passes: dict[str, Credentials]) -> None:
        if self._path:
            write_private(self._path, msgspec.json.encode(passes))
        else:
            self._unstored = passes


def with_code(old: Credentials) -> tuple[Credentials, str]:
    code = "-".join("".join(secrets.choice(ALPHABET) for _ in range(4)) for _ in range(3))
    salt = secrets.token_hex(16)
    return replace(old, salt=salt, code_hash=_hashed(code, salt)), code
