"""The served board, under its content security policy, behind TLS and a sub-path."""

import pytest

from support.proxy import nginx
from support.service import Service


@pytest.mark.proxy
def test_the_board_works_behind_nginx_even_where_origins_are_restricted(bundles, page, tmp_path):
    complaints = []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    with Service("--origins", "https://foundry.test") as service, nginx(tmp_path, service, service) as url:
        page.goto(f"{url}#key={service.key}")
        page.wait_for_selector("#board *")
        service.wait_for("connected from 'https://127.0.0.1:")
        page.wait_for_selector(".mb-token")
        assert not complaints
