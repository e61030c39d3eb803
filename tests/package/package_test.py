#!/usr/bin/env python3
"""Tries the packages in the folder $PACKAGES as a user would install them. `./dev package` runs it.

On Linux, each goes into a root that holds only /proc and the C library of the sysroot $GLIBC.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PACKAGES = Path(os.environ["PACKAGES"]).resolve()
IS_LINUX = sys.platform == "linux"
C_LIBRARY = ("ld-linux*", "libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0", "librt.so.1")


def run(*command: str | Path, folder: Path | None = None) -> str:
    # Nothing in our environment, such as LD_LIBRARY_PATH or TZDIR, may help.
    environment = {"PATH": "/usr/sbin:/usr/bin:/sbin:/bin"}
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    if done.returncode != 0:
        raise AssertionError(f"{command} exited {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def only(folder: Path, pattern: str) -> Path:
    [path] = folder.glob(pattern)
    return path


class Cases:
    """A class inside this one is not run itself."""

    class Installed(unittest.TestCase):
        root: Path
        prefix: Path

        def install(self) -> Path:
            """Puts the package under `root`, with flowsim in /usr/bin, and gives its prefix."""
            raise NotImplementedError

        def setUp(self) -> None:
            scratch = tempfile.TemporaryDirectory()
            self.addCleanup(scratch.cleanup)
            self.root = Path(scratch.name)
            for folder in ("proc", "work", "lib64", "usr/bin"):
                (self.root / folder).mkdir(parents=True)
            if IS_LINUX:
                # x86's loader is in /lib64, and Arm's in /lib.
                (self.root / "lib").symlink_to("lib64")
                for name in C_LIBRARY:
                    shutil.copy(only(Path(os.environ["GLIBC"], "lib64"), name), self.root / "lib64")
            self.prefix = self.install()

        def flowsim(self, *arguments: str) -> str:
            if not IS_LINUX:
                return run(self.root / "usr/bin/flowsim", *arguments, folder=self.root / "work")
            enter = ["unshare", "--map-root-user", "--pid", "--fork", "--mount-proc"]
            return run(*enter, f"--root={self.root}", "--wd=/work", "/usr/bin/flowsim", *arguments)

        def test_runs_on_flows_sqlite(self) -> None:
            self.assertIn("SQLite 3.51.", self.flowsim("--version"))

        def test_starts_and_tests_a_project(self) -> None:
            self.flowsim("init")
            self.assertRegex(self.flowsim("test", "--jobs", "2"), r"[1-9]\d* passed, 0 failed")

        def test_knows_time_zones(self) -> None:
            (self.root / "work/bells.jsonl").write_text('{"at": "2025-07-01T12:00:00Z"}\n')
            days = "tumble(bells, at, 1d, 'Asia/Calcutta')"
            sql = f"SELECT window_start, count(*) FROM {days} GROUP BY window_start"
            rows = self.flowsim("query", sql, "--input", "bells=bells.jsonl")
            self.assertIn("2025-06-30T18:30:00", rows)

        def test_has_a_notice_for_all_that_it_carries(self) -> None:
            notices = self.prefix / "share/doc/flowsim/notices"
            lines = (notices / "README").read_text().split("\n\n")[1].splitlines()
            packages = {line.split(":")[0]: line.split()[1] for line in lines}
            libraries = [path.name for path in (self.prefix / "lib/flowsim").iterdir()]
            for name in [*libraries, "CLI.hpp", "json.hpp"]:
                texts = [path for path in (notices / packages[name]).rglob("*") if path.is_file()]
                self.assertGreater(sum(path.stat().st_size for path in texts), 100, name)


class Tarball(Cases.Installed):
    def install(self) -> Path:
        folder = self.root / "my tools"
        folder.mkdir()
        run("tar", "-xzf", only(PACKAGES, "*.tar.gz"), "-C", folder)
        prefix = only(folder, "*")
        (self.root / "usr/bin/flowsim").symlink_to(f"../../my tools/{prefix.name}/bin/flowsim")
        return prefix


@unittest.skipUnless(IS_LINUX, "only Linux has a .deb")
class Deb(Cases.Installed):
    def install(self) -> Path:
        deb = only(PACKAGES, "*.deb")
        self.assertEqual(run("dpkg-deb", "--field", deb, "Depends"), "libc6 (>= 2.34), tzdata\n")
        shutil.copytree("/usr/share/zoneinfo", self.root / "usr/share/zoneinfo", symlinks=True)
        # The root has both dependencies, though its dpkg was not told. Images often exclude docs.
        options = ["--force-depends", "--force-not-root", "--path-include=*", "--log=/dev/null"]
        run("dpkg", f"--root={self.root}", *options, "--install", deb)
        return self.root / "usr"


if __name__ == "__main__":
    unittest.main()
