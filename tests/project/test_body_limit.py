import httpx
import pytest

from tournaments.project import body_limit


@pytest.mark.parametrize("in_chunks", [False, True])
@pytest.mark.parametrize(("size", "status"), [(1000, 403), (1001, 413)])
def test_a_request_past_the_limit_is_refused_before_django_reads_it(
    server, monkeypatch, in_chunks, size, status
):
    monkeypatch.setattr(body_limit, "_MOST_BYTES", 1000)
    content = iter([bytes(600), bytes(size - 600)]) if in_chunks else bytes(size)
    answer = httpx.post(f"{server.address}/sign-in/", content=content, trust_env=False)
    assert answer.status_code == status
