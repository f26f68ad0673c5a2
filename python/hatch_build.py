"""Compiles the program into the wheel."""

import os
import subprocess
import sysconfig
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class GoBuild(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        checkout = Path(self.root).parent
        if version == "editable" or not (checkout / "go.mod").exists():
            raise RuntimeError("the package holds a compiled program; build it in a checkout with: pip install ./python")
        self.scratch = tempfile.TemporaryDirectory()
        program = Path(self.scratch.name, "triplescore.exe" if os.name == "nt" else "triplescore")
        command = ["go", "build", "-ldflags=-s -w", "-o", str(program), "./cmd/triplescore"]
        try:
            subprocess.run(command, cwd=checkout, env=os.environ | {"CGO_ENABLED": "0"}, check=True)
        except FileNotFoundError:
            raise RuntimeError("building the package needs Go; install it from https://go.dev/dl") from None
        build_data["force_include"][str(program)] = f"triplescore/bin/{program.name}"
        build_data["force_include"][str(checkout / "NOTICE.md")] = "triplescore/NOTICE.md"
        build_data["pure_python"] = False
        build_data["tag"] = "py3-none-" + sysconfig.get_platform().replace("-", "_").replace(".", "_")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
