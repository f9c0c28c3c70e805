"""Ways to spoil a valid input a little, which gets further into a parser than noise does."""

import copy
import io
import json
import os
import zipfile
from random import Random

EDGES = [None, True, "", "x" * 300, "\0", "../..", "<b>", "\u202e", "²", "9" * 20, [], {}, [[]], {"": {}}]
EDGES += [0, -1, 1, 7, 999, 2**31, 2**63, 10**30, 0.5, -0.5, 1e-300, 1e308]
MARKS = [
    b"\0",
    b"\xff",
    b"\xff\xff\xff\x7f",
    bytes(4),
    b"\r",
    b"\n",
    b'"',
    b"[",
    b"{",
    b"=",
    b".",
    b"\\ud800",
    b"9" * 30,
]


def fuzz(check, examples):
    """Call it with one seeded source of luck after another. `UMPIRE_FUZZ=20` tries twenty times as many."""
    for seed in range(examples * int(os.environ.get("UMPIRE_FUZZ", 1))):
        try:
            check(Random(seed))
        except Exception as error:
            error.add_note(f"With the seed {seed}.")
            raise


def _places(value):
    for key in list(value) if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from _places(value[key])


def spoiled_value(valid, random):
    """One or two parts are swapped for an edge case or a like part, dropped, doubled or renamed."""
    root = [json.loads(json.dumps(valid))]
    for _ in range(random.choice((1, 1, 2))):
        places = list(_places(root))
        holder, key = random.choice(places)
        alike = [other[at] for other, at in places if type(other[at]) is type(holder[key])]
        how = random.choice(("edge", "edge", "alike", "alike", "drop", "double"))
        if how in ("edge", "alike") or holder is root:
            holder[key] = copy.deepcopy(random.choice(alike if how == "alike" else EDGES))
        elif how == "drop":
            del holder[key]
        elif isinstance(holder, list):
            holder.append(copy.deepcopy(holder[key]))
        else:
            holder[str(random.choice(EDGES))] = copy.deepcopy(holder[key])
    return root[0]


def spoiled_bytes(valid, random):
    """Headers and trailers get most of it."""
    content = bytearray(valid)
    for _ in range(random.randint(1, 3)):
        near = random.randint(0, min(len(content), 200))
        at, mark = random.choice((near, len(content) - near, random.randint(0, len(content)))), random.choice(MARKS)
        match random.choice(("byte", "byte", "over", "over", "in", "cut")):
            case "byte":
                content[at : at + 1] = random.randbytes(1)
            case "over":
                content[at : at + len(mark)] = mark
            case "in":
                content[at:at] = mark
            case "cut":
                del content[at:]
    return bytes(content)


def spoiled_json(valid, random):
    if random.random() < 0.2:
        return spoiled_bytes(valid, random)
    return json.dumps(spoiled_value(json.loads(valid), random)).encode()


def spoiled_zip(valid, random):
    """The zip file itself, or one of its JSON files."""
    if random.random() < 0.25:
        return spoiled_bytes(valid, random)
    spoiled = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(valid)) as source, zipfile.ZipFile(spoiled, "w") as target:
        chosen = random.choice([name for name in source.namelist() if name.endswith(".json")])
        for name in source.namelist():
            target.writestr(name, spoiled_json(source.read(name), random) if name == chosen else source.read(name))
    return spoiled.getvalue()
