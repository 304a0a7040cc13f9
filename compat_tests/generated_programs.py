"""Seeded random programs, which Octave's record covers like the written ones.

They stay where Octave and MATLAB agree: no mixing of classes in an assignment, and no complex comparisons.
"""

import random

_SETUP = "a = 3; b = -2.5; t = true; r = [1 -2 4]; c = [2; 0; 5]; M = [4 1 0; 2 -3 1; 1 2 5]; u = uint8([200 7 90]);\n"
_ATOMS = ["a", "b", "t", "r", "c", "M", "r", "M", "2", "0.5", "0", "1.", "r(end)", "M(2,:)", "M(:,end)", "(1:3)"]
_OPERATORS = ["+", "-", "*", ".*", "./", "+", "-", "<", ">=", "==", "~=", "&", "|"]
_SHAPES = {"1, 5": 5, "5, 1": 5, "3, 4": 12, "2, 3, 2": 12, "1, 1": 1, "1, 1, 4": 4}
_SUBSCRIPTS = [
    "1", "2", "1", "end", ":", ":", ":", "1:2", "2:end", "end:-1:1", "[2 1]", "[1; 2]", "[1 1]", "1:0", "[]", "end+1",
    "[1 2; 2 1]", "logical([0 1])", "true", "1:2:end", "end-1", "4",
]  # fmt: skip


def _expression(chance, depth):
    roll = chance.random()
    if not depth or roll < 0.1:
        return chance.choice(_ATOMS)
    inner = _expression(chance, depth - 1)
    if roll < 0.45:
        forms = [
            "({})",
            "({})'",
            "(-{})",
            "(~{})",
            "({}).^2",
            "(-2.^-abs({}))",
            "({})/4",
            "[{0}, {0}]",
            "[{0}; -({0})]",
        ]
        return chance.choice(forms).format(inner)
    space = chance.choice(["", " "])
    operator = chance.choice(_OPERATORS)
    # Dividing by a zero of unknown sign would test only that sign.
    right = "(abs(r) + 1)" if operator == "./" else _expression(chance, depth - 1)
    return f"{inner}{space}{operator}{space}{right}"


def expressions(count=250, seed=1):
    chance = random.Random(seed)
    found = {}
    for number in range(count):
        text = _expression(chance, 3)
        text = f"u {chance.choice(['+', '-', '.*', './'])} ({text})" if number % 8 == 0 else text
        found[f"{number}: {text}"] = f"{_SETUP}x = {text};\nclear a b t r c M u"
    return found


def indexing(count=400, seed=2):
    chance = random.Random(seed)
    found = {}
    for number in range(count):
        shape, size = chance.choice(list(_SHAPES.items()))
        subscripts = chance.choices(_SUBSCRIPTS, k=chance.choice([1, 1, 2, 2, 2, 3]))
        part = f"x({', '.join(subscripts)})"
        forms = [f"x = {part};", f"x = {part};", f"{part} = 99;", f"{part} = -{part};"]
        if subscripts.count(":") == len(subscripts) - 1 and len(subscripts) == shape.count(",") + 1:
            forms += [f"{part} = [];"] * 4
        text = f"x = reshape(1:{size}, {shape}); {chance.choice(forms)}"
        found[f"{number}: {text}"] = text
    return found


GENERATORS = {"generated_expressions": expressions, "generated_indexing": indexing}
