"""Pauses, questions and dialogs. They use the terminal, and with none they never wait."""

import sys
import time
from collections.abc import MutableMapping
from typing import Any

import numpy as np

from nntoolbox.errors import InvalidValueError, UnsupportedError
from nntoolbox.matlab.files.file_names import native
from nntoolbox.matlab.graphics.windows import drawnow
from nntoolbox.matlab.language.formatting import unescape
from nntoolbox.matlab.language.lookup import function_named
from nntoolbox.runtime.state import current_runtime, in_current_folder
from nntoolbox.values.arrays import as_number
from nntoolbox.values.builtin import builtin
from nntoolbox.values.cell import Cell
from nntoolbox.values.options import as_choice
from nntoolbox.values.texts import all_texts, column_cell, one_text

__all__ = ["input", "inputdlg", "keyboard", "menu", "pause", "questdlg", "uigetdir", "uigetfile", "uiputfile"]


class Pausing:
    state = "on"


def has_terminal() -> bool:
    return all(stream is not None and not stream.closed and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _answer(function: str, prompt: str) -> str:
    """A line from the terminal, or from a file given as standard input. A pipe might never answer."""
    print(prompt, end="", flush=True)
    can_read = sys.stdin is not None and not sys.stdin.closed and (sys.stdin.isatty() or sys.stdin.seekable())
    line = sys.stdin.readline() if can_read else ""
    if not has_terminal():
        print(line.rstrip("\r\n"))
    if not line:
        raise UnsupportedError(
            f"{function} needs an answer, and there is no terminal to ask; run the script in one, "
            "or give the answers in a file, one a line: nntoolbox run script.m < answers.txt"
        )
    return line.rstrip("\r\n")


@builtin(outputs="several", effects=["asks", "figures"])
def pause(seconds: Any = None, *, nargout: int = 1) -> tuple[Any, ...]:
    """pause, pause(seconds), pause('on' | 'off' | 'query'). With no terminal, it returns at once."""
    pausing = current_runtime().part(Pausing)
    before = pausing.state
    if isinstance(seconds, str):
        try:
            seconds = float(seconds)
        except ValueError:
            pausing.state = as_choice(seconds, "the state", ["on", "off", "query"]).replace("query", before)
            return (before,) if nargout else ()
    wait = np.inf if seconds is None else as_number(seconds, "the pause")
    drawnow()
    if before == "on" and has_terminal():
        if wait == np.inf:
            print("Paused: press Enter.", end="", file=sys.stderr, flush=True)
            sys.stdin.readline()
        elif wait > 0:
            time.sleep(wait)
    return (None,) if nargout else ()


@builtin(effects=["asks"])
def keyboard() -> None:
    """keyboard: there is no debugger, so it is a pause."""
    pause(nargout=0)


@builtin(outputs="several", effects=["asks", "calls"])
def input(
    prompt: Any = "", kind: Any = None, *, nargout: int = 1, workspace: MutableMapping[str, Any] | None = None
) -> tuple[Any, ...]:
    """x = input(prompt), text = input(prompt, 's'). Where the answer is not used, it is a pause."""
    text = unescape(one_text(prompt, "the prompt"))
    if not nargout and not has_terminal():
        print(text)
        return ()
    answer = _answer("input", text)
    if kind is not None:
        return (answer,)
    if not answer.strip():
        return (np.empty((0, 0)),) if nargout else ()
    return (function_named("eval")(answer, workspace={} if workspace is None else workspace, nargout=1),)


def _choose(function: str, title: Any, choices: list[str]) -> int:
    listed = "".join(f"      {number}) {choice}\n" for number, choice in enumerate(choices, 1))
    heading = " ".join(all_texts(title, "the title"))
    answer = _answer(function, f"\n----- {heading} -----\n\n{listed}\nSelect a menu number: ").strip()
    if not answer.isdecimal() or not 1 <= int(answer) <= len(choices):
        raise InvalidValueError(f"{function} needs a number from 1 to {len(choices)}, not {answer!r}")
    return int(answer)


@builtin(effects=["asks"])
def menu(title: Any, *choices: Any) -> float:
    """menu(title, choice1, choice2, ...), menu(title, {choices}): the number that is chosen."""
    return float(_choose("menu", title, [text for choice in choices for text in all_texts(choice, "a choice")]))


@builtin(effects=["asks"])
def questdlg(question: Any, title: Any = "", *buttons: Any) -> str:
    """questdlg(question, title, button1, button2, ..., default): the button that is chosen."""
    choices = [one_text(each, "a button") for each in buttons[:-1]] or ["Yes", "No", "Cancel"]
    return choices[_choose("questdlg", question, choices) - 1]


@builtin(effects=["asks"])
def inputdlg(prompts: Any, title: Any = "", lines: Any = 1, defaults: Any = None, options: Any = None) -> Cell:
    """inputdlg(prompts, title, lines, defaults): the answers, as text."""
    questions = all_texts(prompts, "the prompts")
    usual = [*([] if defaults is None else all_texts(defaults, "the defaults")), *[""] * len(questions)]
    return column_cell(
        _answer("inputdlg", f"{question} [{default}] " if default else f"{question} ") or default
        for question, default in zip(questions, usual)
    )


def _ask_for_file(function: str) -> tuple[Any, ...]:
    answer = _answer(function, "File name: ").strip().strip('"')
    path = in_current_folder(native(answer))
    return (path.name, str(path.parent / "_")[:-1], 1.0) if answer else (0.0, 0.0, 0.0)


@builtin(outputs="several", effects=["asks"])
def uigetfile(*dialog: Any) -> tuple[Any, ...]:
    """[name, folder] = uigetfile(filter, title): the path is typed at the terminal."""
    return _ask_for_file("uigetfile")


@builtin(outputs="several", effects=["asks"])
def uiputfile(*dialog: Any) -> tuple[Any, ...]:
    """[name, folder] = uiputfile(filter, title): the path is typed at the terminal."""
    return _ask_for_file("uiputfile")


@builtin(effects=["asks"])
def uigetdir(*dialog: Any) -> Any:
    """uigetdir(start, title): the path is typed at the terminal."""
    answer = _answer("uigetdir", "Folder: ").strip().strip('"')
    return str(in_current_folder(native(answer))) if answer else 0.0
