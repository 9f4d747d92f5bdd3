"""Listens for connections and checks their logins. A connection can have one session, and nothing else."""

import asyncio
import base64
from pathlib import Path
from typing import Any

import asyncssh

from tracker.hosting import protocol
from tracker.hosting.failures import Failure
from tracker.ssh import limits
from tracker.ssh.clients import RemoteClients
from tracker.ssh.limits import Allowance
from tracker.ssh.session import Session
from tracker.store.credentials import Credentials
from tracker.store.errors import FileError
from tracker.store.files import write_private

ALLOWANCES_KEPT = 10_000
"""Past this many, the counts of wrong codes are forgotten, so that they cannot fill the memory."""
GOODBYE_SECONDS = 2
"""How long a client that is being disconnected has to receive the reason and restore its terminal."""


def _without_library_caps() -> dict[str, Any]:
    """Turns off the two caps that asyncssh has from 2.25, since `limits` has its own.

    One turns new connections away while ten sit idle. The other cuts off a player whose agent offers six other keys.
    """
    version = tuple(map(int, asyncssh.__version__.split(".")[:2]))
    return {"max_startups": None, "max_auth_tries": None} if version >= (2, 25) else {}


def _host_key(path: Path) -> asyncssh.SSHKey:
    """Reads the host key, making one the first time. Raises FileError if it cannot."""
    try:
        if not path.exists():
            write_private(path, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
        path.chmod(0o600)
        return asyncssh.read_private_key(path)
    except OSError as error:
        raise FileError.of(path, error) from None
    except ValueError:
        raise FileError(f"the host key {path} is damaged. Delete it to have a new one made") from None


class Server:
    def __init__(self, clients: RemoteClients) -> None:
        self.clients = clients
        self.credentials: dict[str, Credentials] = {}
        self.connections: list[Connection] = []
        """The open connections, oldest first."""
        self._wrong_codes: dict[tuple[str, str], Allowance] = {}
        self._acceptor: asyncssh.SSHAcceptor | None = None

    async def listen(self, address: str, port: int, host_key: Path) -> protocol.Listening | protocol.Failed:
        try:
            key = _host_key(host_key)
        except FileError as error:
            return protocol.Failed(Failure("host_key", str(error)))
        try:
            self._acceptor = await self._bind(address, port, key)
        except (OSError, ValueError) as error:
            return protocol.Failed(Failure.of(error))
        if not self._acceptor.sockets:
            # Older versions of asyncio raise nothing for an IPv6 address on a machine without IPv6.
            return protocol.Failed(Failure("no_such_address"))
        return protocol.Listening(self._acceptor.get_port(), key.get_fingerprint())

    async def _bind(self, address: str, port: int, key: asyncssh.SSHKey) -> asyncssh.SSHAcceptor:
        return await asyncssh.listen(
            address,
            port,
            server_factory=lambda: Connection(self),
            server_host_keys=[key],
            config=None,
            login_timeout=limits.LOGIN_SECONDS,
            keepalive_interval=limits.KEEPALIVE_SECONDS,
            keepalive_count_max=limits.MISSED_KEEPALIVES,
            encoding=None,
            line_editor=False,
            agent_forwarding=False,
            x11_forwarding=False,
            gss_host=None,
            kbdint_auth=False,
            compression_algs=None,
            **_without_library_caps(),
        )

    def set_credentials(self, credentials: dict[str, Credentials]) -> None:
        """Replaces every seat's credentials, and disconnects anyone whose login no longer holds."""
        self.credentials = credentials
        for connection in list(self.connections):
            if connection.seat and not connection.is_authorised:
                connection.disconnect("Your seat, or its code, has been taken away.")

    def wrong_code_allowances(self, address: str, seat: str) -> list[Allowance]:
        """Returns an address's allowances of wrong codes: one for all seats, and one for this seat."""
        if len(self._wrong_codes) > ALLOWANCES_KEPT:
            self._wrong_codes.clear()
        rates = {(address, ""): limits.WRONG_CODES_AN_ADDRESS, (address, f"@{seat[:40]}"): limits.WRONG_CODES_A_SEAT}
        return [self._wrong_codes.setdefault(key, Allowance(rate)) for key, rate in rates.items()]

    async def close(self) -> None:
        if self._acceptor:
            self._acceptor.close()
        closing = [asyncio.create_task(connection.ssh.wait_closed()) for connection in self.connections]
        for connection in list(self.connections):
            connection.disconnect("The GM has stopped hosting.")
        if closing:
            await asyncio.wait(closing, timeout=3)


class Connection(asyncssh.SSHServer):
    """One connection. Forwarding of every kind is refused by the methods that are not overridden."""

    ssh: asyncssh.SSHServerConnection

    def __init__(self, server: Server) -> None:
        self._server = server
        self.seat = ""
        """The seat's name. It is empty until the login has succeeded."""
        self._credential = ""
        """The key, or the hash of the code, that was last accepted."""
        self._session: Session | None = None
        self._keys_tried = self._codes_tried = 0

    @property
    def is_authorised(self) -> bool:
        credentials = self._server.credentials.get(self.seat)
        return credentials is not None and self._credential in (*credentials.keys, credentials.code_hash)

    def disconnect(self, reason: str) -> None:
        """Closes the connection. If it has a session, the player is told the reason first."""
        if self in self._server.connections:
            self._server.connections.remove(self)
        if self._session:
            self._session.end(reason)
            asyncio.get_running_loop().call_later(GOODBYE_SECONDS, self.ssh.abort)
        else:
            self.ssh.abort()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.ssh = conn
        self._server.connections.append(self)
        pending = [each for each in self._server.connections if not each.seat]
        for oldest in pending[: -limits.PENDING_LOGINS]:
            oldest.disconnect("")

    def connection_lost(self, exc: Exception | None) -> None:
        if self in self._server.connections:
            self._server.connections.remove(self)

    def begin_auth(self, username: str) -> bool:
        return True

    def public_key_auth_supported(self) -> bool:
        return True

    def password_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._keys_tried += 1
        if self._keys_tried > limits.KEYS_A_CONNECTION:
            raise asyncssh.PermissionDenied("Too many keys were tried")
        offered = base64.b64encode(key.public_data).decode()
        if offered not in self._server.credentials.get(username.lower(), Credentials()).keys:
            return False
        self._credential = offered
        return True

    def validate_password(self, username: str, password: str) -> bool:
        self._codes_tried += 1
        address = self.ssh.get_extra_info("peername")[0]
        allowances = self._server.wrong_code_allowances(address, username.lower())
        if self._codes_tried > limits.CODES_A_CONNECTION or any(each.left < 1 for each in allowances):
            raise asyncssh.PermissionDenied("Too many wrong codes. Wait a minute and try again")
        credentials = self._server.credentials.get(username.lower(), Credentials())
        if credentials.takes_code(password):
            self._credential = credentials.code_hash
            return True
        for each in allowances:
            each.take(1)
        return False

    def auth_completed(self) -> None:
        self.seat = self.ssh.get_extra_info("username").lower()
        # The oldest gives way, so that a link which died unnoticed never locks a player out.
        same_seat = [each for each in self._server.connections if each.seat == self.seat]
        for oldest in same_seat[: -limits.CONNECTIONS_A_SEAT]:
            oldest.disconnect("This seat has been joined from somewhere else.")

    def session_requested(self) -> Session | bool:
        if self._session or not self.is_authorised or self not in self._server.connections:
            return False
        self._session = Session(self._server.clients, self.seat)
        return self._session
