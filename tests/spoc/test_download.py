import http.server
import io
import threading
import zipfile

import pytest

from pseudocc.diagnostics import InputError
from pseudocc.spoc.dataset import read_split
from pseudocc.spoc.download import fetch_spoc
from pseudocc.spoc.problems import find_testcases
from tests.spoc.samples import write_dataset


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


@pytest.fixture
def serve(monkeypatch):
    """Gives a function that puts bytes on a loopback server and returns their address."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    reply = {}

    class Handler(http.server.BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(reply["status"])
            self.send_header("Content-Length", str(len(reply["body"]) + reply["missing"]))
            self.end_headers()
            self.wfile.write(reply["body"])

    def put(body, status=200, missing=0):
        reply.update(body=body, status=status, missing=missing)
        return f"http://127.0.0.1:{server.server_port}/spoc.zip"

    with http.server.HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield put
        server.shutdown()


def test_the_download_is_ready_to_use_and_is_fetched_once(tmp_path, serve):
    origin = tmp_path / "origin"
    write_dataset(origin)
    files = {str(p.relative_to(origin)): p.read_bytes() for p in origin.rglob("*.t??")}
    root = fetch_spoc(tmp_path / "data", serve(zipped(files | {"../../../stray": b""})))
    split = root / "train/split/spoc-train-test.tsv"
    assert len(read_split(split)) == 3
    assert find_testcases(split) == root.resolve() / "testcases"
    assert not list(tmp_path.rglob("stray"))
    assert fetch_spoc(tmp_path / "data", serve(b"", status=500)) == root


def test_a_flat_archive_is_put_in_spoc_too(tmp_path, serve):
    archive = zipped({"testcases/1A/1A_testcases.txt": "t", "train/spoc-train.tsv": "rows"})
    assert fetch_spoc(tmp_path, serve(archive)) == tmp_path / "spoc"
    assert (tmp_path / "spoc/train/spoc-train.tsv").read_text() == "rows"
    assert [path.name for path in tmp_path.iterdir()] == ["spoc"]


def test_a_folder_in_the_way_is_refused_or_with_force_set_aside(tmp_path, serve):
    (tmp_path / "spoc").mkdir()
    (tmp_path / "spoc/notes").write_text("mine")
    with pytest.raises(InputError, match="not part of the data set"):
        fetch_spoc(tmp_path, serve(b"", status=500))
    with pytest.raises(InputError, match="500"):
        fetch_spoc(tmp_path, serve(b"", status=500), force=True)
    assert (tmp_path / "spoc/notes").read_text() == "mine"
    fetch_spoc(tmp_path, serve(zipped({"testcases/1A/t": "t"})), force=True)
    assert (tmp_path / "spoc.old/notes").read_text() == "mine"
    assert (tmp_path / "spoc/testcases/1A/t").read_text() == "t"


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        ({"body": b"", "status": 404}, "404"),
        ({"body": b"<html>"}, "not a sound zip"),
        ({"body": b"PK", "missing": 10}, "broke off"),
        ({"body": zipped({"other.txt": b""})}, "not the SPoC data set"),
    ],
    ids=["missing", "no zip", "cut short", "another zip"],
)
def test_a_failed_download_leaves_nothing(tmp_path, serve, reply, message):
    with pytest.raises(InputError, match=message):
        fetch_spoc(tmp_path, serve(**reply))
    assert not list(tmp_path.iterdir())
