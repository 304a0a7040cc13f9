"""onCleanup."""

from nntoolbox.porting import run_text


def test_it_is_called_when_its_variable_goes(capsys):
    run_text(
        """
        work(); disp('after'); c = onCleanup(@() disp('cleared')); clear c; disp('end')
        function work()
            c = onCleanup(@() disp('returned')); disp('working');
        end
        """
    )
    assert capsys.readouterr().out.split() == ["working", "returned", "after", "cleared", "end"]
