"""Seeded random programs, which Octave's record covers like the written ones.

They stay where Octave and MATLAB agree: no mixing of classes in an assignment, and no complex comparisons.
"""

import random
import re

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


# A grammar of whole programs. Each variable keeps one shape or grows, so that nearly all of them run to the end.
_START = {
    "a": "a = 3;", "b": "b = -2.5;", "s": "s = 0;", "n": "n = 2;", "v": "v = [1 -2 4 0.5];", "w": "w = zeros(1, 4);",
    "c": "c = [2; 0; 5];", "M": "M = [4 1 0 2; 2 -3 1 1; 1 2 5 -1];", "N": "N = ones(3, 4);", "g": "g = [];",
    "G": "G = zeros(0, 4);", "m": "m = logical([1 0 1 0]);", "u": "u = uint8([200 7 90 0]);", "q": "q = int16(-300);",
    "C": "C = {1, [1 2 3 4]};", "S": "S.x = 1; S.v = 1:4;", "P": "P = struct('x', {1, 2, 3});", "t": "t = 'ab';",
    "z": "z = zeros(1, 4);", "f": "f = @(x) x + 1;", "W": "global W\nW = [1 2 3 4];",
}  # fmt: skip
_GRAMMAR = {
    "index": ["1", "2", "3", "n", "<counter>", "<counter>", "4 - <counter>", "mod(<counter> + n, 3) + 1"],
    "number": [
        "a", "b", "s", "n", "2", "0.5", "7", "<counter>", "v(<index>)", "w(end)", "M(<index>, <index>)", "c(<index>)",
        "S.x", "S.v(<index>)", "C{1}", "P(<index>).x", "W(<index>)", "numel(g)", "size(G, 1)", "double(q)",
        "(<number> + <number>)", "(<number> - <number>)", "<number> * <number>", "<number> / 4", "(-<number>)",
        "abs(<number>)", "floor(<number>)", "round(<number>)", "mod(<number>, 4)", "rem(<number>, 2)", "sum(<row>)",
        "max(<row>)", "min(<number>, <number>)", "mean(<row>)", "((<row>) * (<row>)')", "(<number>)^2", "sum(<mask>)",
        "(<test>) * 2", "f(<number>)", "clipped(<number>)", "clipped(<number>, 1)", "moved(<row>)", "sum(g)",
        "length(find(<mask>))", "sign(<number>)", "factorial_of(<index>)",
    ],
    "row": [
        "v", "w", "v", "w", "M(<index>, :)", "N(end, :)", "S.v", "C{2}", "W", "(1:4)", "double(u)", "v(end:-1:1)",
        "(<row> + <row>)", "(<row> - <number>)", "(<row> .* <row>)", "(<number> * <row>)", "<row> / 2",
        "abs(<row>)",
        "sum(<matrix>)", "max(<matrix>)", "(c' * <matrix>)", "cumsum(<row>)", "sort(<row>)", "[<number>, w(2:4)]",
        "(<row> .* (<mask>))", "max(<row>, <number>)", "changed(<row>, <index>)", "f(<row>)", "w([2 1 4 3])",
    ],
    "matrix": [
        "M", "N", "M", "N", "(<matrix> + <matrix>)", "(<matrix> - <row>)", "(<matrix> .* c)", "(c * <row>)",
        "<matrix> / 2", "[<row>; M(1:2, :)]", "repmat(<row>, 3, 1)", "reshape(<matrix>, 4, 3)'", "N([3 1 2], :)",
    ],
    "mask": ["m", "(<row> > <number>)", "(<row> <= <row>)", "(~<mask>)", "(<mask> & <mask>)", "(u > 50 | m)"],
    "test": [
        "<number> > <number>", "<number> <= <number>", "<counter> == 2", "any(<mask>)", "all(<mask>)", "isempty(g)",
        "(<test> && <test>)", "(<test> || <test>)", "~(<test>)", "q < 0", "m(<index>)", "strcmp(t, 'ab')",
    ],
    "simple": [
        "a = <number>;", "b = <number>;", "s = s + <number>;", "n = <index>;", "v = <row>;", "w = <row>;",
        "M = <matrix>;", "N = <matrix>;", "m = <mask>;", "c = sum(<matrix>, 2);", "c = M(:, <index>);",
        "v(<index>) = <number>;", "w(<index>) = <number>;", "M(<index>, <index>) = <number>;",
        "N(<index>, :) = <row>;", "M(:, <index>) = c;", "v(2:4) = v(1:3);", "M([1 2], :) = M([2 1], :);",
        "[a, n] = max(c);", "[a, b] = deal(b, a);", "[a, b] = extremes(<row>);", "[~, n] = min(M(:, <index>));",
        # Aliasing.
        "w = v; w(<index>) = <number>;", "N = M; M(<index>, :) = <row>;", "v = M(<index>, :); M(:, 2) = 0;",
        "S.v = v; v(<index>) = <number>;", "C{2} = w; w(1) = <number>;", "T = S; T.v(<index>) = <number>;",
        "D = C; D{2}(<index>) = <number>;", "v = W; W(<index>) = <number>;", "R = M'; R(1) = <number>;",
        "f = @(x) x * v(1) + a; v(1) = <number>;", "a = moved(W);", "W = <row>;",
        # Growth.
        "g(end + 1) = <number>;", "g = [g, <number>];", "g(<index> + 2) = <number>;", "G = [G; <row>];",
        "G(end + 1, :) = <row>;", "h(<index>) = <number>;", "H(<index>, :) = <row>;", "t = [t, 'c'];",
        "if numel(g) > 1, g(1) = []; end",
        # Cells and structs.
        "C{1} = <number>;", "C{end + 1} = <row>;", "S.x = <number>;", "S.v(<index>) = <number>;",
        "P(<index>).x = <number>;", "P(end + 1).x = <number>;", "c = [P(1:3).x]';", "S.inner.y = <matrix>;",
        # Masks.
        "v(<mask>) = <number>;", "w(m) = v(m);", "M(M > <number>) = <number>;", "N(:, <mask>) = 0;",
        "picked = v(<mask>);", "found = find(<mask>);", "m(<index>) = <test>;",
        # Integer classes.
        "u = u + <row>;", "u = u * <number>;", "u(<index>) = u(1) - <number>;", "u = uint8(<row>);",
        "q = q * <number>;", "q = q / 7 + <number>;", "q = int16(<number>);", "k32 = int32(<row>) / 2;",
        # Complex roots, which nothing compares.
        "z(<index>) = sqrt(<number>);", "z = z + sqrt(<row>);", "y = (<number>) ^ 0.5;", "z = z .* <row>;",
        "y = abs(z) + real(z);", "y = z';",
    ],
    "block": [
        "if <test>\n<body>\nend", "if <test>\n<body>\nelse\n<body>\nend", "if <mask>\n<body>\nend",
        "if <test>\n<body>\nelseif <test>\n<body>\nelse\n<body>\nend",
        "switch <index>\ncase 1\n<body>\ncase {2, 5}\n<body>\notherwise\n<body>\nend",
        "try\n<body>\na = v(<index> + 2);\n<body>\ncatch\n<body>\nend",
    ],
    "loop": [
        "for # = 1:3\n<body>\nend", "for # = 1:3\n<body>\nend", "for # = 1:n\n<body>\nend",
        "for # = 3:-1:1\n<body>\nend", "for # = [3 1]\n<body>\nend",
        "for # = 1:3\n<body>\nif <test>, break; end\n<body>\nend",
        "for # = 1:3\nif <test>, continue; end\n<body>\nend", "# = 0;\nwhile # < 3\n# = # + 1;\n<body>\nend",
        "# = 1;\nfor column = M\nc = c + column;\n<body>\nend",
    ],
}  # fmt: skip
_FUNCTIONS = {
    "clipped": "y = clipped(x, top)\nif nargin < 2, top = 10; end\ny = x;\nif x < top, return; end\ny = top;",
    "changed": "x = changed(x, k)\nx(k) = x(k) + 1;",
    "extremes": "[low, high] = extremes(x)\nlow = min(x);\nhigh = max(x);",
    "factorial_of": "y = factorial_of(k)\nif k <= 1\n    y = 1;\nelse\n    y = k * factorial_of(k - 1);\nend",
    "moved": "d = moved(old)\nglobal W\nW(4) = W(4) + 0.5;\nd = sum(W - old);",
}
_SLOT = re.compile(r"<([a-z]+)>")
_COUNTERS = "ijk"


def _part(chance, kind, depth, loops):
    if kind == "counter":
        return chance.choice(loops or "n")
    if kind == "body":
        return "\n".join("    " + line for line in _statements(chance, chance.randint(1, 3), depth, loops).split("\n"))
    forms = [each for each in _GRAMMAR[kind] if depth > 0 or not _SLOT.search(each)]
    return _filled(chance, chance.choice(forms), depth - 1, loops)


def _filled(chance, form, depth, loops):
    return _SLOT.sub(lambda slot: _part(chance, slot[1], depth, loops), form)


def _statements(chance, count, depth, loops):
    found = []
    for _ in range(count):
        kind = chance.choices(["simple", "block", "loop"], [5, 1, 2])[0] if depth > 0 else "simple"
        form = chance.choice(_GRAMMAR[kind])
        if kind == "simple":
            text = _filled(chance, form, 2, loops)
            # Whether an earlier operand sees what `moved` does to W is not defined.
            found.append(text.replace("moved(", "sum(") if "W" in text and text != form else text)
        elif kind == "loop":
            counter = _COUNTERS[len(loops)]
            found.append(_filled(chance, form.replace("#", counter), depth - 1, loops + counter))
        else:
            found.append(_filled(chance, form, depth - 1, loops))
    return "\n".join(found)


def programs(count=60, seed=3):
    """Branches, loops, functions, globals, integer classes, aliasing, growth, cells, structs, roots and masks."""
    chance = random.Random(seed)
    found = {}
    for number in range(count):
        body = _statements(chance, chance.randint(4, 8), len(_COUNTERS) - 1, "")
        words = set(re.findall(r"\w+", body))
        words |= {"W"} if "moved" in words else set()
        start = [text for name, text in _START.items() if name in words]
        functions = [f"function {text}\nend" for name, text in _FUNCTIONS.items() if name in words]
        found[f"program {number}"] = "\n".join([*start, body, *(["clear f"] if "f" in words else []), *functions, ""])
    return found


# Arrays that grow as they are filled. What `data` holds decides their lengths, and which branches are taken.
FILLING_DATA = ["n = 4; m = 3; d = [3 1 4 1 5 9 2 6];", "n = 6; m = 2; d = [1 7 5 2 2 0 8 1];"]
_FILLINGS = {
    "start": ["", "", "", "x = [];", "x = [];", "x = zeros(1, 2);", "x = 7;", "x(1) = 5;", "x = ones(1, m);"],
    "at": ["<i>", "<i>", "<i>", "<i> + 1", "2 * <i>", "n + 1 - <i>", "2", "k", "(i - 1) * m + <i>"],
    "value": ["d(<i>)", "i + <i>", "d(i) * 2", "1"],
    "row": ["d(1:m) + <i>", "[i, d(<i>)]", "twice(d(1:m))", "d(i:i + m - 1)", "(i * ones(m, 1))'"],
    "fill": [
        "x(<at>) = <value>;", "x(<at>) = <value>;", "x(<i>) = <value>; x(<i>) = x(<i>) + 1;", "x(1, <at>) = <value>;",
        "x(<at>, 1) = <value>;", "x(<at>, <at>) = <value>;", "x(i, <i>) = <value>;", "x(<at>, :) = <row>;",
        "x(:, <at>) = (<row>)';", "x(i, 1) = <value>; x(i, 2) = <value>;", "k = k + 1; x(k) = <value>;",
        "x(k, :) = <row>; k = k + 1;", "x(:, :, <i>) = [<value>, 2; 3, 4];", "x(2 * i - 1:2 * i) = [<value>, 1];",
        "if d(i) > 2, x(i) = 1; else, x(i) = 2; end", "y = [y; <row>];", "y = [y, (<row>)'];", "y = [y, <value>];",
        "p.a(i, :) = <row>;", "p.a(<at>) = <value>; p.b = p.a;", "y(end + 1, :) = <row>;",
    ],
    "other": [
        "", "", "", "", "if d(i) > 4, break; end", "if d(<i>) < 2, continue; end", "s = s + numel(y) + numel(p.a);",
        "if d(i) > 7, y = []; end",
    ],
    "after": ["", "", "s = s + numel(x);", "s = s + x(end);", "s = s + sum(x(end, :));", "s = s + x(1);", "x = [];"],
    "range": ["1:n", "1:n", "1:n", "2:n", "n:-1:1", "1:2:n"],
    "inner": ["1:m", "1:m", "1:i", "i + 1:n", "1:d(i) - 1"],
    "pass": [
        "<other>\n<fill>\n<after>\n<other>", "<fill>", "if d(i) > 2\n<fill>\nend\n<other>",
        "for j = <inner>\n<fill:j>\n<other:j>\nend\n<after>", "<other>\nfor j = <inner>\n<fill:j>\nend",
    ],
    "nest": [
        "for i = <range>\n<pass>\nend", "for i = <range>\n<pass>\nend", "i = 0;\nwhile i < n\ni = i + 1;\n<pass>\nend",
        "for r = 1:2\nfor i = <range>\n<pass>\nend\n<after>\nend", "i = 1;\n<fill>\n<after>\ni = 2;\n<fill>",
    ],
}  # fmt: skip


def _filling(chance, text, counter="i"):
    def part(slot):
        return counter if slot[1] == "i" else _filling(chance, chance.choice(_FILLINGS[slot[1]]), slot[2] or counter)

    return re.sub(r"<([a-z]+):?(j?)>", part, text)


def fillings(count=40, seed=4):
    chance = random.Random(seed)
    text = "<start>\ns = 0; k = 1; y = []; p.a = []; p.b = 0;\n<nest>\n<after>\nclear i j r\n"
    twice = "function y = twice(x)\ny = 2 * x;\nend\n"
    return {f"filling {number}": f"{FILLING_DATA[0]}\n{_filling(chance, text)}{twice}" for number in range(count)}


GENERATORS = {
    "generated_expressions": expressions,
    "generated_fillings": fillings,
    "generated_indexing": indexing,
    "generated_programs": programs,
}
