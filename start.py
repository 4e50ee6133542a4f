"""Installs Crewroom into .venv on first use, then runs it. It needs only Python and pip.

python3 start.py            opens the chat
python3 start.py test       runs the tests; further arguments, such as --quick, go to pytest
python3 start.py COMMAND    is `crewroom COMMAND`
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))


def install() -> None:
    lock = ROOT / "requirements.lock"
    wanted = hashlib.sha256(lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / "installed"
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    print("Installing Crewroom into .venv. This happens once.", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    packages = ["--quiet", "--no-deps", "-r", str(lock), "-e", str(ROOT)]
    pip = [PYTHON, "-m", "pip", "install"]
    uv = [PYTHON, "-m", "uv", "pip", "install", "--python", PYTHON, "--compile-bytecode"]
    # uv is many times faster, but does not read pip's settings, which a company's network may need.
    if not (succeeds([*pip, "--quiet", "uv"]) and succeeds([*uv, *packages])) and not succeeds([*pip, *packages]):
        sys.exit("The installation failed; the reason is above. Check the network, and run this again.")
    stamp.write_text(wanted)


def succeeds(command: list[str]) -> bool:
    return subprocess.call(command, stdout=sys.stderr) == 0


def main() -> None:
    if not (3, 11) <= sys.version_info[:2] <= (3, 13):
        sys.exit(f"Crewroom needs Python 3.11, 3.12 or 3.13, and this is {sys.version.split()[0]}.")
    install()
    arguments = sys.argv[1:]
    if arguments[:1] == ["test"]:
        os.chdir(ROOT)
        command = [PYTHON, "-m", "pytest", *arguments[1:]]
    else:
        command = [PYTHON, "-P", "-m", "crewroom", *arguments]
    if os.name == "nt":
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main()
