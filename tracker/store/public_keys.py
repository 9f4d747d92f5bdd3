"""Reads a player's public keys from a file, in OpenSSH's form or in that of RFC 4716, which PuTTY saves."""

import base64
import re
import warnings
from collections.abc import Iterator
from pathlib import Path

from tracker.core.words import excerpt
from tracker.store.errors import FileError

LARGEST_KEY_FILE = 1 << 16
SMALLEST_RSA_BITS = 1024
"""OpenSSH will not log in with a shorter key."""
PRIVATE_KEY = re.compile(r"-+ ?BEGIN [A-Z0-9 ]*PRIVATE KEY|PuTTY-User-Key-File-")
OPENSSH_KEY = re.compile(r"(?:^|\s)(?P<key>(?:ssh|ecdsa|sk|rsa|x509v3)-\S+\s+AAAA\S*)")
QUOTED = re.compile(r'"(?:\\.|[^"\\])*"')
RFC_4716_BEGIN, RFC_4716_END = "---- BEGIN SSH2 PUBLIC KEY ----", "---- END SSH2 PUBLIC KEY ----"
HARMLESS_OPTIONS = frozenset(
    {
        "no-agent-forwarding",
        "no-port-forwarding",
        "no-x11-forwarding",
        "no-user-rc",
        "permitopen",
        "permitlisten",
        "pty",
    }
)
"""The authorized_keys options that ask for nothing but what the server does anyway."""


def read_keys(path: Path) -> tuple[str, ...]:
    """Returns each key as `Credentials.keys` holds it. Raises FileError unless all of them can log in as written."""
    lines = [line.strip() for line in re.split(r"\r\n?|\n", _read_text(path))]
    if any(PRIVATE_KEY.match(line) for line in lines):
        raise FileError(
            f"{path} is a private key, which should stay with its owner. "
            'Use the .pub file, or the one from PuTTYgen\'s "Save public key"'
        )
    keys = []
    for number, options, text in _entries(lines):
        place = f"{path}, line {number}"
        _check_options(options, place)
        keys.append(_import_key(text, place))
    if not keys:
        raise FileError(f"{path} has no OpenSSH public key: a line that starts like ssh-ed25519 AAAA")
    return tuple(keys)


def _read_text(path: Path) -> str:
    try:
        if path.exists() and not path.is_file():
            raise FileError(f"{path} is not a file")
        with path.open("rb") as file:
            data = file.read(LARGEST_KEY_FILE + 1)
    except OSError as error:
        raise FileError.of(path, error) from None
    if len(data) > LARGEST_KEY_FILE:
        raise FileError(f"{path} is too large to be a file of public keys")
    # PowerShell writes UTF-16 when output is redirected to a file.
    is_utf16 = data.startswith((b"\xff\xfe", b"\xfe\xff"))
    return data.decode("utf-16" if is_utf16 else "utf-8-sig", errors="replace")


def _entries(lines: list[str]) -> Iterator[tuple[int, list[str], str]]:
    """Yields each key's line number, the names of its options, and its text. Lines that hold no key are skipped."""
    numbered = enumerate(lines, 1)
    for number, line in numbered:
        if line == RFC_4716_BEGIN:
            block = [line]
            for _, inner in numbered:
                block.append(inner)
                if inner == RFC_4716_END:
                    break
            yield number, [], "\n".join(block)
        elif not line.startswith("#"):
            # An option's value may hold commas, spaces or even a key, so the values are emptied first.
            bare = QUOTED.sub('""', line)
            if found := OPENSSH_KEY.search(bare):
                options = bare[: found.start()].replace(",", " ").split()
                yield number, [option.partition("=")[0].lower() for option in options], found["key"]


def _check_options(options: list[str], place: str) -> None:
    for at, option in enumerate(options):
        # `restrict` takes away the terminal too, unless a later `pty` gives it back.
        is_harmless = option in HARMLESS_OPTIONS or (option == "restrict" and "pty" in options[at:])
        if not is_harmless:
            raise FileError(
                f"{place}: the tracker cannot honour the option {excerpt(option)}. "
                "Give a file with the player's own key and no options"
            )


def _import_key(text: str, place: str) -> str:
    """Parses a key with the server's own library, so that what is stored is what the server will compare."""
    with warnings.catch_warnings():
        # Importing it warns of old algorithms, which would be printed over the screen.
        warnings.simplefilter("ignore")
        import asyncssh

        try:
            key = asyncssh.import_public_key(text.encode())
        except (ValueError, OverflowError):
            if _is_certificate(text):
                raise FileError(
                    f"{place}: that is a certificate, which cannot log in here. "
                    "Give the plain public key: id_ed25519.pub, say, in place of id_ed25519-cert.pub"
                ) from None
            raise FileError(f"{place}: the key is damaged, or of a kind that the tracker does not know") from None
    algorithm = key.get_algorithm()
    is_short_rsa = algorithm == "ssh-rsa" and getattr(key.pyca_key, "key_size", 0) < SMALLEST_RSA_BITS
    if algorithm == "ssh-dss" or is_short_rsa:
        raise FileError(
            f"{place}: SSH no longer takes DSA keys, or RSA keys of under {SMALLEST_RSA_BITS} bits. "
            "Make a new one with ssh-keygen -t ed25519"
        )
    return base64.b64encode(key.public_data).decode()


def _is_certificate(text: str) -> bool:
    import asyncssh

    try:
        asyncssh.import_certificate(text.encode())
    except (ValueError, OverflowError):
        return False
    return True
