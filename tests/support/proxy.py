"""Real nginx, running the configuration that docs/reference/hosting.md gives."""

import re
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path

import trustme

from .service import wait_until

MANUAL = Path(__file__).parents[2] / "docs/reference/hosting.md"
FRAME = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    include site.conf;
}
"""


def certify(folder):
    """Writes a new authority's `ca.pem`, and `site.pem` with a key and certificate that it has signed."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(folder / "site.pem")
    return folder / "site.pem"


@contextmanager
def nginx(folder, first, second, without=None):
    """Yields the https address of two services. `without` leaves out the manual's lines with that word."""
    program = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
    assert program, "nginx is not on PATH. Install it, or deselect these tests with -m 'not proxy'."
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    site = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    site = site.replace(":8420;", f":{first.port};").replace(":8421;", f":{second.port};")
    site = site.replace("listen 443", f"listen 127.0.0.1:{port}")
    site = re.sub(r"/etc/ssl/foundry\.\w+", certify(folder).name, site)
    lines = [line for line in site.splitlines() if not (without and without in line)]
    (folder / "site.conf").write_text("\n".join(lines))
    (folder / "nginx.conf").write_text(FRAME)
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            wait_until(lambda: process.poll() is not None or (folder / "nginx.pid").exists())
            assert process.poll() is None, "nginx did not start"
            yield f"https://127.0.0.1:{port}/mischia"
        finally:
            process.terminate()
