"""Install the oldest version of each dependency that pyproject.toml allows. tox runs this."""

import subprocess
import sys
import tomllib
from pathlib import Path

if __name__ == "__main__":
    project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
    needs = [*project["dependencies"], *project["optional-dependencies"]["pictures"]]
    oldest = [need.replace(">=", "==") for need in needs]
    # Each pytest asks for a recent pluggy, so it has to go back in time too.
    install = [sys.executable, "-m", "uv", "pip", "install", "-q", "--python", sys.executable]
    subprocess.run([*install, "pytest==8.0.*", *oldest], check=True)
