"""A throw-away Windows under Wine, made from what `.ci/setup-wine` has fetched."""

import json
import os
import re
import select
import shutil
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path, PureWindowsPath

from installer import PROJECT
from installer.staging import install_for_windows
from tests.programs import require

CACHE = Path("/var/cache/rocfunctions/wine")
# Without this, a process fails to start whenever its randomly placed heap covers Windows' shared data.
PRELOADER = Path("/usr/lib/wine/wine64-preloader")
PATIENCE = 300  # seconds for any one step
OFFICE_POLICY = r"HKCU\Software\Policies\Microsoft\Office\16.0"
TRUSTED_LOCATIONS = rf"{OFFICE_POLICY}\Common\Security\Trusted Locations"


def obeying_permissions():
    """wineserver opens every file for Windows, and as root it could write into a read-only folder."""
    return (
        ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    )


class Windows:
    def __init__(self, folder, environment=None, **variables):
        ready = shutil.which("wine") and shutil.which("uv") and (CACHE / "wheels").is_dir()
        require(ready, "needs Wine and CPython for Windows: run .ci/setup-wine")
        require(PRELOADER.exists(), "needs the package wine64-preloader: run .ci/setup-wine")
        self.drive = folder / "drive_c"
        self.environment = environment
        self.variables = {
            **{name: value for name, value in os.environ.items() if not name.startswith(("PIP_", "PYTHON"))},
            "WINEPREFIX": str(folder),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=;winemenubuilder.exe=",  # numpy needs the first
            "LC_ALL": "C.UTF-8",
            "DISPLAY": "",
            **variables,
        }

    def boot(self):
        self.drive.mkdir()
        self.succeed("winecfg", "-v", "win10")  # the first program to run makes the prefix
        for option in ("--wait", "--persistent"):  # so that Windows boots once more, and then stays up
            subprocess.run([*obeying_permissions(), "wineserver", option], env=self.variables, check=True)
        shutil.copy(CACHE / "bcryptprimitives.dll", self.drive / "windows" / "system32")

    def add_excel(self):
        self.succeed("reg", "add", r"HKCR\Excel.Application\CurVer", "/ve", "/d", "Excel.Application.16")

    def install_wheel(self):
        """pip is slow under Wine, so it places only what has files outside site-packages."""
        self.boot()
        subprocess.run(["uv", "build", "--quiet", "--wheel", "--out-dir", self.drive, PROJECT], check=True)
        (wheel,) = self.drive.glob("*.whl")
        self.succeed(CACHE / "python" / "python.exe", "-m", "venv", f"C:\\{self.environment}")
        offline = "--no-index", "--no-compile", "--find-links", PureWindowsPath("Z:", CACHE / "wheels")
        self.succeed(self.python, "-m", "pip", "install", *offline, "--no-deps", wheel.name, "xlwings")
        packages = self.drive / self.environment / "Lib" / "site-packages"
        install_for_windows(CACHE, packages, "-r", CACHE / "requirements.txt")

    def switch_off(self):
        """Ends this prefix's processes only."""
        for option in ("--kill", "--wait"):
            subprocess.run(["wineserver", option], env=self.variables, check=False)

    def shut_down(self):
        self.switch_off()
        shutil.rmtree(self.drive, ignore_errors=True)

    @property
    def python(self):
        return f"C:\\{self.environment}\\Scripts\\python.exe"

    @property
    def addin(self):
        return next(
            self.drive.glob("users/*/AppData/Roaming/Microsoft/Excel/XLSTART/rocfunctions.xlam"), None
        )

    def run(self, *command):
        """The exit status and all the output. Wine's own services may hold the pipe open afterwards."""
        output, deadline = b"", time.monotonic() + PATIENCE
        with self._start(*command) as process:
            process.stdin.close()
            os.set_blocking(process.stdout.fileno(), False)
            while process.poll() is None:
                assert time.monotonic() < deadline, f"{command} did not finish: {output}"
                output += process.stdout.read() or b""
                time.sleep(0.05)
            output += process.stdout.read() or b""
        return process.returncode, output.decode("cp1252", "replace")

    def succeed(self, *command):
        status, output = self.run(*command)
        assert status == 0, output
        return output

    def rocfunctions(self, *arguments):
        return self.run(self.python, "-m", "rocfunctions", *arguments)

    def process_ids(self):
        return re.findall(r"\d+", self.succeed("wmic", "process", "get", "processid").replace("\0", ""))

    @contextmanager
    def registry(self, key, name, value):
        kind = "REG_DWORD" if isinstance(value, int) else "REG_SZ"
        self.succeed("reg", "add", key, "/v", name, "/t", kind, "/d", value, "/f")
        yield
        self.succeed("reg", "delete", key, "/f")

    @contextmanager
    def dll(self, folder=None, **variables):
        """xlwings' DLL, in a process that stands where Excel would."""
        client = PureWindowsPath("Z:", Path(__file__).with_name("wine_client.py"))
        with self._start(
            CACHE / "python" / "python.exe", "-I", client, folder=folder, **variables
        ) as process:
            yield RealDll(process)

    @contextmanager
    def _start(self, *command, folder=None, **variables):
        with subprocess.Popen(
            ["wine", *map(str, command)],
            env=self.variables | variables,
            cwd=folder or self.drive,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            try:
                yield process
            finally:
                process.kill()


class RealDll:
    """Forwards each method to `wine_client.Client`."""

    def __init__(self, process):
        self.process = process

    def __getattr__(self, name):
        def forward(*arguments):
            self.process.stdin.write(f"{json.dumps([name, arguments])}\n".encode())
            self.process.stdin.flush()
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], f"{name} did not finish"
            result, failure = json.loads(self.process.stdout.readline())
            if failure:
                raise ConnectionError(failure)
            return result

        return forward
