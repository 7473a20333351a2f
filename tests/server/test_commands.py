"""`mischia doctor` and `mischia module`."""

import json
import zipfile

import pytest

from mischia.cli import main
from support.service import KEY, Service

pytestmark = pytest.mark.usefixtures("bundles")


@pytest.fixture
def mischia(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("MISCHIA_CONFIG", str(tmp_path / "config"))
    monkeypatch.delenv("MISCHIA_KEY", raising=False)
    return lambda *words: (main([str(word) for word in words]), "".join(capsys.readouterr()))


@pytest.fixture(scope="module")
def service():
    with Service("--origins", "http://localhost:30000,https://host.test,http://host.test") as service:
        yield service


def test_the_doctor_passes_a_sound_service(mischia, service):
    status, said = mischia("doctor", service.url, "--key", KEY, "--foundry", "localhost:30000/game")
    assert (status, said.splitlines()[-1]) == (0, "All is well."), said
    assert KEY not in said


def test_the_doctor_warns_that_a_hosted_foundry_needs_the_browsers_permission(mischia, service):
    status, said = mischia("doctor", service.url, "--key", KEY, "--foundry", "https://host.test")
    assert status == 0 and "allow local access" in said


@pytest.mark.parametrize(
    ("path", "words", "advice"),
    [
        ("", ["--key", "wrong"], "refused the key"),
        ("", [], "no key to try"),
        ("/rules", [], "Check the port and the sub-path"),
        ("", ["--key", KEY, "--foundry", "https://other.test"], "Add it to the service's --origins"),
        ("", ["--key", KEY, "--foundry", "http://host.test"], "Open Foundry over https"),
    ],
)
def test_the_doctor_says_what_to_fix(mischia, service, path, words, advice):
    status, said = mischia("doctor", service.url + path, *words)
    assert status == 1 and advice in said and said.endswith("1 to fix.\n"), said


def test_the_doctor_finds_a_wrong_public_url_and_a_stopped_service(mischia):
    with Service("--public-url", "https://old.test") as service:
        assert f"--public-url {service.url}" in mischia("doctor", service.url, "--key", KEY)[1]
    assert "nothing is listening" in mischia("doctor", service.url)[1]


def test_the_module_is_written_as_a_zip(mischia, tmp_path):
    assert mischia("module", "--zip", tmp_path)[0] == 0
    with zipfile.ZipFile(tmp_path / "mischia.zip") as archive:
        manifest = json.loads(archive.read("module.json"))
    assert manifest["id"] == "mischia" and "download" not in manifest


@pytest.mark.parametrize("given", ["", "Data", "Data/modules"])
def test_the_module_is_installed_in_a_data_folder_and_updated_there(mischia, tmp_path, given):
    (tmp_path / "Data" / "modules").mkdir(parents=True)
    script = tmp_path / "Data" / "modules" / "mischia" / "mischia.js"
    assert mischia("module", "--foundry-data", tmp_path / given)[0] == 0
    script.write_text("old")
    assert mischia("module", "--foundry-data", tmp_path / given)[0] == 0
    assert script.read_bytes() != b"old"


def test_a_wrong_place_for_the_module_is_explained_and_nothing_is_written(mischia, tmp_path):
    for words, cause in [
        (["--foundry-data", tmp_path], "has no Data/modules"),
        (["--zip", tmp_path / "no" / "such.zip"], "cannot write"),
        ([], "--zip FILE"),
    ]:
        status, said = mischia("module", *words)
        assert status == 2 and cause in said
    assert not list(tmp_path.iterdir())
