"""The module as a GM gets it: from the service's manifest, or written into a hosted Foundry's folder."""

import subprocess

import pytest

from standin import actors
from standin.installer import InstallError, install
from support.module import Fight
from support.service import COMMAND, Service


def engage(browser, modules, service):
    with Fight(browser, modules, service) as fight:
        fight.token(actors.fighter(), (200, 300))
        fight.token(actors.ogre(), (700, 400))
        fight.combat({"Fighter": 20, "Ogre": 7})
        gm = fight.join("gm")
        gm.drag("Fighter", beside="Ogre")
        return fight.melees(gm)


def test_the_module_installs_from_the_manifest_and_plays(browser, modules, tmp_path):
    with Service() as service:
        installed = install(f"{service.url}/module.json", tmp_path)
        assert engage(browser, (modules[0], installed), service) == [["Fighter", "Ogre"]]


def test_a_hosted_foundry_cannot_reach_the_gms_localhost_and_takes_the_files(
    browser, modules, service, tmp_path
):
    folder = tmp_path / "Data" / "modules"
    folder.mkdir(parents=True)
    with pytest.raises(InstallError, match="the server's own computer"):
        install(f"{service.url}/module.json", folder, hosted=True)
    subprocess.run([*COMMAND, "module", "--foundry-data", tmp_path], check=True)
    assert engage(browser, (modules[0], folder / "mischia"), service) == [["Fighter", "Ogre"]]
