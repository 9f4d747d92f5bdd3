"""What a seat logs in with: public keys, and the hash of an invite code.

Every table reads credentials, but few make or check a code, so the slow imports for that wait until they are needed.
"""

import re

import msgspec

from tracker.core.structs import replace

ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
"""The characters of a code, leaving out those that are easily misread. Twelve of them make about 59 bits."""


class Credentials(msgspec.Struct, frozen=True, omit_defaults=True):
    keys: tuple[str, ...] = ()
    """Each key is stored as the base64 field of its OpenSSH form."""
    salt: str = ""
    code_hash: str = ""

    def takes_code(self, code: str) -> bool:
        import hmac

        return hmac.compare_digest(_hashed(code, self.salt), self.code_hash)


def _hashed(code: str, salt: str) -> str:
    """Dashes, spaces and letter case do not count, since a code is read out."""
    import hashlib

    letters = re.sub(r"[\s-]", "", code.lower())
    return hashlib.pbkdf2_hmac("sha256", letters.encode(errors="replace"), salt.encode(), 10_000).hex()


def with_code(old: Credentials) -> tuple[Credentials, str]:
    """Makes a new invite code. Returns the credentials with its hash in place of any earlier one, and the code."""
    import secrets

    code = "-".join("".join(secrets.choice(ALPHABET) for _ in range(4)) for _ in range(3))
    salt = secrets.token_hex(16)
    return replace(old, salt=salt, code_hash=_hashed(code, salt)), code
