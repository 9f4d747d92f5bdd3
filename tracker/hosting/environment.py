"""The environment of the SSH server's process.

Textual and Rich read many variables, such as ESCDELAY, COLUMNS and NO_COLOR. The host's values describe the host's
terminal and not a player's, so the process inherits only what Python needs in order to run.
"""

from collections.abc import Mapping

INHERITED = frozenset(
    {
        # Finding Python, its packages and its libraries.
        *("PATH", "PYTHONPATH", "PYTHONHOME", "PYTHONPLATLIBDIR", "PYTHONUSERBASE", "PYTHONNOUSERSITE"),
        *("PYTHONDONTWRITEBYTECODE", "PYTHONPYCACHEPREFIX", "__PYVENV_LAUNCHER__"),
        *("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "DYLD_FALLBACK_LIBRARY_PATH"),
        *("OPENSSL_CONF", "OPENSSL_MODULES", "CRYPTOGRAPHY_OPENSSL_NO_LEGACY"),
        # Encoding file names as the host does.
        *("LANG", "LC_ALL", "LC_CTYPE", "PYTHONUTF8"),
        # The user and their folders.
        *("HOME", "USER", "LOGNAME", "TMPDIR", "TRACKER_HOME"),
        # The same on Windows, where sockets also need SYSTEMROOT.
        *("SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "USERNAME", "USERPROFILE", "APPDATA", "LOCALAPPDATA", "TEMP", "TMP"),
    }
)


def server_environment(host_environment: Mapping[str, str]) -> dict[str, str]:
    inherited = {name: value for name, value in host_environment.items() if name in INHERITED}
    # Every screen is drawn in true colour, which is then converted for each player's terminal.
    return inherited | {"TEXTUAL_COLOR_SYSTEM": "truecolor"}
