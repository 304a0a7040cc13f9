"""The kernel and %%matlab, each in a real Jupyter kernel."""

from pathlib import Path

import pytest

import nntoolbox
from nntoolbox.cli import main

nbclient = pytest.importorskip("nbclient")
nbformat = pytest.importorskip("nbformat")


@pytest.fixture(autouse=True)
def own_jupyter(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("MPLBACKEND", raising=False)
    monkeypatch.setenv("JUPYTER_PATH", str(tmp_path / "share" / "jupyter"))
    monkeypatch.setenv("JUPYTER_RUNTIME_DIR", str(tmp_path / "runtime"))
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    monkeypatch.setenv("PYTHONPATH", str(Path(nntoolbox.__file__).parents[1]))


def client_of(kernel, *cells):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    return nbclient.NotebookClient(notebook, kernel_name=kernel, allow_errors=True, timeout=120)


def text_of(output):
    if "image/png" in output.get("data", {}):
        return "PICTURE"
    return output.get("text") or output.get("evalue") or output.data["text/plain"]


def shown(cell):
    return " ".join(" ".join(map(text_of, cell.outputs)).split())


def test_matlab_cells_share_variables_with_python():
    cells = {
        "from nntoolbox import *\nimport numpy as np\nn, row, s = np.arange(3), [1, 2], {'a': 'x'}\nold = 1": "",
        "%%matlab\nhalf=n/2; eval('row;'); lambda=2; sum=s.a; same=half; net = newp([0 1], 1); clear old": "",
        "same[0] = 9\nprint(half.tolist(), row, lambda_, sum_, sum([1]), 'old' in dir())\nnet.b[1] = 5": (
            "[[0.0, 0.5, 1.0]] [1, 2] 2 x 1 False"
        ),
        "%%matlab\ndisp(net.b{1}), plot(row), hold on, plot(n)\nkept = 3;\nerror('no')": (
            "5 PICTURE Error: line 3: no error('no')"
        ),
        "print(kept)": "3",
    }
    assert list(map(shown, client_of("python3", *cells).execute().cells)) == list(cells.values())


def test_the_kernel(tmp_path):
    from jupyter_core.utils import run_sync

    assert main(["kernel", "install", "--prefix", str(tmp_path)]) == 0
    cells = {
        "%% A section\nweights = twice(2)\nfunction y = twice(x)\ny = 2 * x;\nend": "weights = 4",
        "twice(weights);": "",
        "disp(ans), plot(1:3), figure, bar(1:2), figure('Visible', 'off'), plot(1)": "8 PICTURE PICTURE",
        "error('no')": "Error: no",
    }
    client = client_of("nntoolbox", *cells, "train(perceptron, [0 1], [0 1]);", "disp(weights)")
    with client.setup_kernel():
        kernel = client.kc
        for at, cell in enumerate(client.nb.cells[:-1]):
            client.execute_cell(cell, at)
        completed = client.wait_for_reply(kernel.complete("x = twic + 1", 8))["content"]
        assert (completed["matches"], completed["cursor_start"]) == (["twice"], 4)
        inspected = client.wait_for_reply(kernel.inspect("trainlm(weights, ", 17))["content"]
        assert "Levenberg-Marquardt" in inspected["data"]["text/plain"]
        assert client.wait_for_reply(kernel.is_complete("if x"))["content"]["status"] == "incomplete"

        endless = kernel.execute("weights = 5; disp('begun'), while true, num2str(1); end", stop_on_error=False)
        while run_sync(kernel.get_iopub_msg)(timeout=60)["msg_type"] != "stream":
            pass
        run_sync(client.km.interrupt_kernel)()
        assert client.wait_for_reply(endless)["content"]["evalue"].startswith("Interrupted")
        client.execute_cell(client.nb.cells[-1], len(cells) + 1)
    *outputs, summary, kept = map(shown, client.nb.cells)
    assert outputs == list(cells.values()) and kept == "5"
    assert summary.startswith("trainc: Met performance criterion at epoch")
