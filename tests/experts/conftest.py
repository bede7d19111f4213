"""These tests run on the tiny sample model, so that retraining the bundled one moves none of them."""

import pytest


@pytest.fixture
def folder(sample_model):
    return sample_model(3)


@pytest.fixture
def install(run, folder, tmp_path):
    """Install a package, or a file's bytes. Returns the exit code, stdout and stderr."""

    def install(package, *options):
        (tmp_path / "package").write_bytes(package if isinstance(package, bytes) else package.content)
        return run("experts", "install", tmp_path / "package", "--model", folder, *options)

    return install
