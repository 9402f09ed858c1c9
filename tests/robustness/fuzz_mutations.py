"""Damages bytes, and text token by token."""

import re
from collections import defaultdict

_TOKEN = re.compile(rb'[!%@$c]?"[^"\n]*"|[-+!%@$#^]?[-\w.$]+:?|;[^\n]*|\s+|.', re.DOTALL)
_WORD_EDGES = (0, 1, 0x7F, 0x80, 0xFF, 0xFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, (1 << 63) - 1, (1 << 64) - 1)
_NUMBERS = [b"%d" % (sign * (1 << bits) + step) for bits in (0, 8, 23, 31, 32, 63, 64, 128) for step in (-1, 0)
            for sign in (1, 1, -1)] + [b"9" * 5000, b"0x", b"0xK1", b"u0xFF", b"1.e999", b"007"]  # fmt: skip
_TYPES = (b"void|label|metadata|token|ptr|i1|i0|i8388608|i8*|half|ppc_fp128|x86_amx|{}|<{}>|[0 x i8]|<2 x ptr>|void ()"
          b'|<vscale x 1 x i1>|<4294967295 x i8>|[18446744073709551615 x i64]|target("t")|'
          b"ptr addrspace(1)").split(b"|")  # fmt: skip
_VALUES = (b'undef|poison|null|none|zeroinitializer|true|1|1.0|{}|[]|c""|!{}|!""|!0|@0|%0|splat (i8 1)'
           b"|!DIExpression()|!DIArgList()").split(b"|")  # fmt: skip
_STRINGS = (b'""', b'"\\00"', b'"\\FF\\"', b'"\xff\xc0"', b'"llvm."', b'"-1"', b'"99999999999999999999"', b'"\xc2\xb2"')
_MAP_PARTS = (rb"( ) [ ] { } * + ? | ^ $ \ \1 \9 \g<1> \g< {2} {255} {1,0} [[:alpha:]] [[. (.*) (a|a*)* : - , ' "
              rb'" &a *a <<: !!int !!binary !x ? --- ... %YAML # > \x \U99999999 \ud800 null ~').split()  # fmt: skip


def mutate_bytes(chance, data):
    """Flips bits, overwrites words, cuts and splices. Headers lie at the two ends, so those are hit most."""
    data = bytearray(data)
    for _ in range(chance.choice((1, 1, 2, 4))):
        if not data:
            break
        at = chance.randrange(min(len(data), chance.choice((64, 400, len(data), len(data)))))
        at = chance.choice((at, len(data) - 1 - at))
        roll = chance.random()
        if roll < 0.55:
            data[at] ^= 1 << chance.randrange(8)
        elif roll < 0.85:
            size = chance.choice((1, 2, 4, 4, 8))
            word = chance.choice(_WORD_EDGES) % (1 << 8 * size)
            at -= at % size
            data[at : at + size] = word.to_bytes(size, chance.choice(("little", "big")))
        elif roll < 0.92:
            del data[at:]
        else:
            source = chance.randrange(len(data))
            data[at : at + chance.choice((0, 4, 16))] = data[source : source + chance.choice((0, 4, 16))]
    return bytes(data)


def _class_of(token):
    if re.fullmatch(rb"i\d+|ptr|float|double|void", token):
        return "type"
    if re.fullmatch(rb"-?\d.*", token):
        return "number"
    if token.endswith(b":"):
        return "label"
    return "word" if token[:1].isalpha() else token[:1] if token[:1] in b'!%@$#"' else "mark"


def _replacement(chance, kind, pool):
    """Mostly a token of the same class, which gets past the grammar to the code behind it."""
    odd = {"type": _TYPES, "number": _NUMBERS, b'"': _STRINGS, b"%": _VALUES, b"@": _VALUES, b"!": _VALUES}.get(kind)
    if odd and chance.random() < (0.35 if odd is _VALUES else 0.7):
        return chance.choice(odd)
    return chance.choice(pool[kind])


def mutate_text(chance, data, donor):
    """`donor` is another text, which lends lines and tokens."""
    for _ in range(chance.choice((1, 1, 1, 2, 3))):
        data = (_mutate_line if chance.random() < 0.2 else _mutate_token)(chance, data, donor)
    return data


def _mutate_line(chance, data, donor):
    lines = data.split(b"\n")
    at, other = chance.randrange(len(lines)), chance.randrange(len(lines))
    roll = chance.random()
    if roll < 0.6:
        line = lines.pop(at)
        if roll < 0.3:
            lines.insert(chance.choice((other, at + 1)), line)
    else:
        lines.insert(at, chance.choice((lines[at], lines[other], chance.choice(donor.split(b"\n")))))
    return b"\n".join(lines)


def _mutate_token(chance, data, donor):
    tokens = [token for token in _TOKEN.findall(data) if token[:1] != b";"]
    places = [at for at, token in enumerate(tokens) if not token.isspace()]
    if not places:
        return donor
    pool = defaultdict(list)
    for token in dict.fromkeys(tokens + (_TOKEN.findall(donor) if chance.random() < 0.3 else [])):
        pool[_class_of(token)].append(token)
    at, roll = chance.choice(places), chance.random()
    if roll < 0.75:
        at = next((each for each in chance.sample(places, min(4, len(places))) if len(tokens[each]) > 1), at)
        tokens[at] = _replacement(chance, _class_of(tokens[at]), pool)
    elif roll < 0.85:
        del tokens[at : at + chance.choice((1, 1, 2, 3, 4, 5))]
    elif roll < 0.90:
        tokens[at] += b" " + tokens[chance.choice(places)]
    elif roll < 0.94:
        tokens[at] = mutate_bytes(chance, tokens[at])
    elif roll < 0.98:
        tokens[at:at] = tokens[at : at + chance.randint(1, 6)] * chance.choice((1, 2, 300))
    else:
        del tokens[at:]
    return b"".join(tokens)


def mutate_map(chance, data, donor):
    if chance.random() < 0.3:
        return mutate_text(chance, data, donor)
    for _ in range(chance.randint(1, 3)):
        values = [found.end() for found in re.finditer(rb"(?:source|target|transform): *['\"]?", data)]
        at = chance.choice(values) + chance.randrange(3) if values else chance.randint(0, len(data))
        data = data[:at] + chance.choice(_MAP_PARTS) * chance.choice((1, 1, 1, 2, 200)) + data[at:]
    return data
