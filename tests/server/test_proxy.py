"""TLS and a sub-path behind nginx, with two service processes."""

import subprocess

import pytest

from support.proxy import nginx
from support.service import COMMAND, KEY, Service, environment

pytestmark = [pytest.mark.proxy, pytest.mark.usefixtures("bundles")]


@pytest.fixture(scope="module")
def services():
    with Service() as first, Service() as second:
        yield first, second


def doctor(url, folder, trusting=True):
    env = environment(folder, **({"SSL_CERT_FILE": str(folder / "ca.pem")} if trusting else {}))
    command = [*COMMAND, "doctor", url, "--key", KEY, "--foundry", url]
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=120).stdout


def test_the_manuals_configuration_passes_the_doctor(tmp_path, services):
    with nginx(tmp_path, *services) as url:
        said = doctor(url, tmp_path)
        assert said.endswith("All is well.\n"), said
        assert f"{url}/module.json" in said
        assert "certificate is not trusted" in doctor(url, tmp_path, trusting=False)


@pytest.mark.parametrize(
    ("line", "advice"), [("Upgrade", "must forward Upgrade"), ("X-Forwarded-Prefix", "--public-url https://")]
)
def test_the_doctor_names_a_line_that_is_missing(tmp_path, services, line, advice):
    with nginx(tmp_path, *services, without=line) as url:
        assert advice in doctor(url, tmp_path)


def test_the_doctor_tells_a_stopped_service_from_a_stopped_proxy(tmp_path):
    with Service() as service, nginx(tmp_path, service, service) as url:
        service.kill()
        assert "the proxy cannot reach the service" in doctor(url, tmp_path)
