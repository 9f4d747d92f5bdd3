"""Listening, and deciding who comes in. A connection can have one session, and nothing else."""

import asyncio
import base64
from pathlib import Path

import asyncssh

from tracker.hosting import protocol
from tracker.ssh import limits
from tracker.ssh.clients import RemoteClients
from tracker.ssh.limits import Allowance
from tracker.ssh.session import Session
from tracker.store.credentials import Credentials
from tracker.store.errors import FileError
from tracker.store.files import write_private

REMEMBERED = 10_000


def _host_key(path: Path) -> asyncssh.SSHKey:
    if not path.exists():
        write_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
    path.chmod(0o600)
    try:
        return asyncssh.read_private_key(path)
    except asyncssh.KeyImportError:
        raise FileError(f"the host key {path} is damaged. Delete it to have a new one made") from None


class Server:
    def __init__(self, seats: RemoteClients) -> None:
        self.seats = seats
        self.passes: dict[str, Credentials] = {}
        self.connections: list[Connection] = []
        """Oldest first."""
        self._tries: dict[tuple[str, str], Allowance] = {}
        self._server: asyncssh.SSHAcceptor | None = None

    async def open(self, listen: str, port: int, host_key: Path) -> protocol.Listening:
        key = _host_key(host_key)
        self._server = await asyncssh.listen(
            listen,
            port,
            server_factory=lambda: Connection(self),
            server_host_keys=[key],
            config=None,
            login_timeout=limits.LOGIN_SECONDS,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            kbdint_auth=False,
            compression_algs=None,
        )
        return protocol.Listening(self._server.get_port(), key.get_fingerprint())

    def admit(self, passes: dict[str, Credentials]) -> None:
        self.passes = passes
        for connection in list(self.connections):
            if connection.seat and not connection.is_welcome:
                connection.dismiss("Your seat, or its code, has been taken away.")

    def tries(self, address: str, seat: str) -> list[Allowance]:
        """How many wrong codes are left to an address, in all and for one seat."""
        if len(self._tries) > REMEMBERED:
            self._tries.clear()
        caps = {(address, ""): limits.WRONG_CODES_AN_ADDRESS, (address, f"@{seat[:40]}"): limits.WRONG_CODES}
        return [self._tries.setdefault(key, Allowance(*limit)) for key, limit in caps.items()]

    async def close(self) -> None:
        if self._server:
            self._server.close()
        closing = [asyncio.create_task(connection.connection.wait_closed()) for connection in self.connections]
        for connection in list(self.connections):
            connection.dismiss("The GM has stopped hosting.")
        if closing:
            await asyncio.wait(closing, timeout=3)


class Connection(asyncssh.SSHServer):
    """One connection. Forwarding of every kind is refused by the methods that are not overridden."""

    connection: asyncssh.SSHServerConnection

    def __init__(self, server: Server) -> None:
        self.server = server
        self.seat = ""
        """Set only once they have proved who they are."""
        self._shown = ""
        """The key, or the hash of the code, that was last accepted."""
        self._session: Session | None = None
        self._keys = self._codes = 0

    @property
    def is_welcome(self) -> bool:
        held = self.server.passes.get(self.seat)
        return held is not None and self._shown in (*held.keys, held.code_hash)

    def dismiss(self, reason: str) -> None:
        """They are given a moment to hear why, and to have their terminal restored."""
        if self in self.server.connections:
            self.server.connections.remove(self)
        if self._session:
            self._session.end(reason)
            asyncio.get_running_loop().call_later(2, self.connection.abort)
        else:
            self.connection.abort()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.connection = conn
        self.server.connections.append(self)
        for stranger in [each for each in self.server.connections if not each.seat][: -limits.STRANGERS]:
            stranger.dismiss("")

    def connection_lost(self, exc: Exception | None) -> None:
        if self in self.server.connections:
            self.server.connections.remove(self)

    def begin_auth(self, username: str) -> bool:
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def password_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._keys += 1
        if self._keys > limits.KEYS_A_CONNECTION:
            raise asyncssh.PermissionDenied("Too many keys were tried")
        shown = base64.b64encode(key.public_data).decode()
        if shown not in self.server.passes.get(username.lower(), Credentials()).keys:
            return False
        self._shown = shown
        return True

    def validate_password(self, username: str, password: str) -> bool:
        self._codes += 1
        tries = self.server.tries(self.connection.get_extra_info("peername")[0], username.lower())
        if self._codes > limits.CODES_A_CONNECTION or any(each.left < 1 for each in tries):
            raise asyncssh.PermissionDenied("Too many wrong codes. Wait a minute and try again")
        held = self.server.passes.get(username.lower(), Credentials())
        if held.takes_code(password):
            self._shown = held.code_hash
            return True
        for each in tries:
            each.take(1)
        return False

    def auth_completed(self) -> None:
        self.seat = self.connection.get_extra_info("username").lower()
        # The oldest gives way, so that a link which died unnoticed never locks a player out.
        for old in [each for each in self.server.connections if each.seat == self.seat][: -limits.CONNECTIONS_A_SEAT]:
            old.dismiss("This seat has been joined from somewhere else.")

    def session_requested(self) -> Session | bool:
        if self._session or not self.is_welcome or self not in self.server.connections:
            return False
        self._session = Session(self.server.seats, self.seat)
        return self._session
