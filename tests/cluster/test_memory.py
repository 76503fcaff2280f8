from concurrent.futures import ThreadPoolExecutor

from django.dispatch import Signal

from harvestview.cluster import memory


def test_a_reply_may_be_closed_by_a_thread_that_began_no_request(monkeypatch):
    started, finished = Signal(), Signal()
    monkeypatch.setattr(memory, "request_started", started)
    monkeypatch.setattr(memory, "request_finished", finished)
    memory.tidy_after_heavy_requests()
    started.send(None, environ={"REQUEST_METHOD": "GET"})
    with ThreadPoolExecutor() as other:
        assert [outcome for _, outcome in other.submit(finished.send_robust, None).result()] == [None]
