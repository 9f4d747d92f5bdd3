"""A real `tracker serve` on loopback, and the real OpenSSH client to reach it with."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time

import pyte

PATIENCE = 30


class Terminal:
    """A program on a pty, and the screen that its output makes."""

    def __init__(self, command, env, size, company):
        self.company = company
        """The terminals that are read while this one waits, since a client whose output is full stops sending too."""
        self.master, slave = pty.openpty()
        self.screen, self.raw = pyte.Screen(*size), b""
        self.stream = pyte.ByteStream(self.screen)
        self._set_size(size)
        self.process = subprocess.Popen(
            command, stdin=slave, stdout=slave, stderr=slave, env=env, start_new_session=True
        )
        os.close(slave)

    def _set_size(self, size):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))

    def resize(self, size):
        self._set_size(size)
        self.screen.resize(size[1], size[0])
        self.process.send_signal(signal.SIGWINCH)

    def type(self, text):
        os.write(self.master, text.replace("\n", "\r").encode())

    def read(self, seconds):
        """Returns the first output that arrives within that time, if any does."""
        try:
            data = os.read(self.master, 1 << 16) if select.select([self.master], [], [], seconds)[0] else b""
        except OSError:
            time.sleep(min(seconds, 0.02))
            return b""
        self.raw += data
        return data

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            assert time.monotonic() < deadline, self.text
            for terminal in self.company:
                terminal.stream.feed(terminal.read(0.05 if terminal is self else 0))

    def sees(self, words):
        self.until(lambda: words in self.text)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self.master)


class Host:
    """A save made from a script, in which KEY stands for a public key's file, and the means to serve and join it."""

    def __init__(self, folder, script):
        self.folder, self.save, self.terminals, self.server = folder, folder / "fight.jsonl", [], None
        self.env = {**os.environ, "TRACKER_HOME": str(folder / "home"), "TERM": "xterm-256color", "LANG": "C.UTF-8"}
        for name in ("key", "other"):
            subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / name], check=True)
        self.said = self.tracker("run", "-", "--save", self.save, input=script.replace("KEY", str(folder / "key.pub")))

    def command(self, *args):
        return [sys.executable, "-m", "tracker", *map(str, args)]

    def tracker(self, *args, **options):
        return subprocess.run(
            self.command(*args), env=self.env, capture_output=True, text=True, check=True, **options
        ).stdout

    def serve(self):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        self.server = subprocess.Popen(self.command("serve", self.save, "--port", 0), env=self.env, **pipes)
        address, _, self.port = self.server.stdout.readline().strip().rpartition(":")
        assert address == "listening on 127.0.0.1"
        return self

    def ssh(self, user, *options, key="key", code=None):
        """Returns the ssh command for that login, and its environment."""
        settings = ["StrictHostKeyChecking=accept-new", f"UserKnownHostsFile={self.folder / 'known'}", "LogLevel=ERROR"]
        settings += ["IdentityAgent=none", "IdentitiesOnly=yes", "PubkeyAuthentication=no" if code else "BatchMode=yes"]
        asker = self.folder / "askpass"
        asker.write_text('#!/bin/sh\necho "$CODE"\n')
        asker.chmod(0o700)
        env = {**self.env, "SSH_ASKPASS": str(asker), "SSH_ASKPASS_REQUIRE": "force", "CODE": code or ""}
        command = [
            "ssh",
            "-F",
            "none",
            "-p",
            self.port,
            "-i",
            str(self.folder / key),
            *(f"-o{each}" for each in settings),
        ]
        return [*command, f"{user}@127.0.0.1", *options], env

    def lines(self, user, text="", *options, **login):
        command, env = self.ssh(user, "-T", *options, **login)
        return subprocess.run(command, env=env, input=text, capture_output=True, text=True, timeout=PATIENCE)

    def terminal(self, command, env, size=(120, 36)):
        self.terminals.append(Terminal(command, env, size, self.terminals))
        return self.terminals[-1]

    def join(self, user, *options, size=(120, 36), term="xterm-256color", **login):
        command, env = self.ssh(user, "-tt", *options, **login)
        return self.terminal(command, {**env, "TERM": term}, size)

    def close(self):
        for terminal in self.terminals:
            terminal.close()
        if self.server:
            self.server.terminate()
            self.server.communicate(timeout=PATIENCE)
