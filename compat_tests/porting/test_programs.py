"""Our own .m programs leave the variables that they leave in GNU Octave. See octave.py."""

import pytest

from compat_tests import octave
from nntoolbox.porting import PortError, ScriptError, run_text


def every_case():
    for topic in octave.topics():
        record = octave.recorded(topic)
        for name, text in octave.cases(topic).items():
            yield pytest.param(text, record.get(name), id=f"{topic}-{name.partition(': ')[0]}")


@pytest.mark.parametrize(("text", "expected"), list(every_case()))
def test_same_variables_as_octave(text, expected, tmp_path_factory, monkeypatch):
    assert expected is not None, "record this case: python -m compat_tests.octave record TOPIC"
    monkeypatch.chdir(tmp_path_factory.getbasetemp())
    if expected == octave.FAILS:
        with pytest.raises((PortError, ScriptError)):
            run_text(text)
    else:
        assert octave.difference(octave.encoded_fields(run_text(text)), expected) is None
