"""Which machines start.py installs on, and what the lock gives them. Nothing is installed."""

import importlib.util
from types import SimpleNamespace

import pytest
from conftest import ROOT
from packaging.requirements import Requirement

LINUX = {
    "python": (3, 12, 1),
    "implementation": "CPython",
    "is_free_threaded": False,
    "bits": 64,
    "system": "Linux",
    "processor": "x86_64",
    "libc": ("glibc", "2.36"),
    "macos": "",
    "build": "linux-x86_64",
}


class Installing(Exception):
    pass


def start_on(**differences):
    """Run start.py on a described machine, up to the point where it would install."""
    machine = SimpleNamespace(**LINUX | differences)
    spec = importlib.util.spec_from_file_location("start", ROOT / "start.py")
    start = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(start)

    def install():
        raise Installing

    start.install = install
    start.sys = SimpleNamespace(version_info=machine.python, maxsize=2 ** (machine.bits - 1) - 1, exit=start.sys.exit)
    start.sysconfig = SimpleNamespace(
        get_platform=lambda: machine.build, get_config_var=lambda _: machine.is_free_threaded
    )
    start.platform = SimpleNamespace(
        python_version=lambda: ".".join(map(str, machine.python)),
        python_implementation=lambda: machine.implementation,
        system=lambda: machine.system,
        machine=lambda: machine.processor,
        libc_ver=lambda: machine.libc,
        mac_ver=lambda: (machine.macos, (), machine.processor),
    )
    start.main()


@pytest.mark.parametrize(
    "machine",
    [
        {"python": (3, 11, 0), "libc": ("glibc", "2.28")},
        {"python": (3, 13, 9), "processor": "aarch64"},
        {"system": "Darwin", "processor": "arm64", "macos": "13.0"},
        {"system": "Darwin", "macos": "15.7.1"},
        {"system": "Darwin", "macos": "10.16"},
        {"system": "Windows", "processor": "AMD64", "build": "win-amd64"},
        {"system": "Windows", "processor": "ARM64", "build": "win-amd64"},
    ],
)
def test_a_supported_machine_goes_on_to_install(machine):
    with pytest.raises(Installing):
        start_on(**machine)


@pytest.mark.parametrize(
    ("machine", "reason"),
    [
        ({"python": (3, 10, 14)}, "Python 3.10.14"),
        ({"python": (3, 14, 0)}, "Python 3.14.0"),
        ({"implementation": "PyPy"}, "PyPy"),
        ({"is_free_threaded": True}, "free-threaded"),
        ({"bits": 32, "processor": "aarch64"}, "32-bit"),
        ({"processor": "riscv64"}, "Linux on riscv64"),
        ({"libc": ("", "")}, "no glibc"),
        ({"libc": ("glibc", "2.9")}, "glibc 2.9"),
        ({"system": "Darwin", "macos": "12.7.6"}, "macOS 12.7.6"),
        ({"system": "Windows", "build": "win-arm64"}, "Install the x64 build"),
        ({"system": "FreeBSD"}, "FreeBSD"),
    ],
)
def test_any_other_is_told_why_not_and_what_is_supported(machine, reason):
    with pytest.raises(SystemExit) as stop:
        start_on(**machine)

    first_line, *supported = stop.value.code.splitlines()
    assert reason in first_line
    assert "  macOS 13 or later, Apple silicon or Intel" in supported


def locked_for(sys_platform, platform_machine):
    lines = (ROOT / "requirements.lock").read_text(encoding="utf-8").splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    machine = {"sys_platform": sys_platform, "platform_machine": platform_machine}
    return {pin.name: str(pin.specifier) for pin in pins if pin.marker.evaluate(machine)}


def test_the_lock_gives_macs_the_releases_that_have_wheels_for_them():
    apple_silicon = locked_for("darwin", "arm64")
    intel = locked_for("darwin", "x86_64")

    assert apple_silicon["google-re2"] == intel["google-re2"] == "==1.1.20251105"
    assert apple_silicon["onnxruntime"] == intel["onnxruntime"] == "==1.23.2"
    assert "lancedb" in apple_silicon and "lancedb" not in intel
    assert locked_for("linux", "x86_64")["cryptography"] == apple_silicon["cryptography"] != intel["cryptography"]
