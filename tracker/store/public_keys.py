"""Reading a player's public keys from a file."""

import base64
import re
from pathlib import Path

from tracker.store.errors import FileError

PUBLIC_KEY = re.compile(r"(?:^|\s)((?:ssh|ecdsa|sk)-[\w@.-]+)\s+([A-Za-z0-9+/]{20,}=*)", re.MULTILINE)


LARGEST_KEY_FILE = 1 << 16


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
