"""A slow, obvious cube: 54 stickers as points in space, turned by rotating the points.

It shares nothing with the package. A cube is 54 letters in URFDLB order; x points right, y up and
z to the front.
"""

from functools import cache
from itertools import permutations, product

FACES = "URFDLB"
SOLVED = "".join(face * 9 for face in FACES)
FACE_TURNS = [face + amount for face in FACES for amount in ("", "2", "'")]

# For each face: the way it looks, then the ways that its rows and its columns run in the net.
_FRAMES = {
    "U": ((0, 1, 0), (1, 0, 0), (0, 0, 1)),
    "R": ((1, 0, 0), (0, 0, -1), (0, -1, 0)),
    "F": ((0, 0, 1), (1, 0, 0), (0, -1, 0)),
    "D": ((0, -1, 0), (1, 0, 0), (0, 0, -1)),
    "L": ((-1, 0, 0), (0, 0, 1), (0, -1, 0)),
    "B": ((0, 0, -1), (-1, 0, 0), (0, -1, 0)),
}
# The cube reaches from -3 to 3, and its layers are centred on -2, 0 and 2.
_POINTS = [
    tuple(3 * o + column * a + row * d for o, a, d in zip(*_FRAMES[face], strict=True))
    for face in FACES
    for row in (-2, 0, 2)
    for column in (-2, 0, 2)
]
# For each move: the face that it turns like, and the heights along that axis that it takes.
_LAYERS = {
    **{face: (face, (2, 3)) for face in FACES},
    **{face + "w": (face, (0, 2, 3)) for face in FACES},
    **{name: (face, (0,)) for name, face in zip("MES", "LDF", strict=True)},
    **{name: (face, (-3, -2, 0, 2, 3)) for name, face in zip("xyz", "RUF", strict=True)},
}
ALL_MOVES = [name + amount for name in _LAYERS for amount in ("", "2", "'")]


@cache
def _destinations(name):
    face, heights = _LAYERS[name]
    a, b, c = _FRAMES[face][0]
    places = []
    for x, y, z in _POINTS:
        height = a * x + b * y + c * z
        clockwise = (
            a * height + y * c - z * b,
            b * height + z * a - x * c,
            c * height + x * b - y * a,
        )
        places.append(_POINTS.index(clockwise if height in heights else (x, y, z)))
    return places


def _names(moves):
    return moves.split() if isinstance(moves, str) else list(moves)


def apply(moves, facelets=SOLVED):
    """The stickers after the moves, which are names or one text with spaces between them."""
    stickers = list(facelets)
    for move in _names(moves):
        name = move.rstrip("2'")
        for _ in range({"": 1, "2": 2, "'": 3}[move[len(name) :]]):
            before = stickers.copy()
            for place, destination in enumerate(_destinations(name)):
                stickers[destination] = before[place]
    return "".join(stickers)


def by_centres(facelets):
    faces = dict(zip(facelets[4::9], FACES, strict=True))
    return "".join(faces[sticker] for sticker in facelets)


def solves(facelets, moves, goal=SOLVED):
    return by_centres(apply(moves, facelets)) == by_centres(goal)


def inverse(moves):
    opposite = {"'": "", "2": "2"}
    return [move.rstrip("2'") + opposite.get(move[-1], "'") for move in reversed(_names(moves))]


def can_merge(moves):
    """Whether two turns of one face have nothing between them but turns of the opposite face."""
    faces = [FACES.index(move[0]) for move in _names(moves)]
    return any(
        face == faces[at - 1] or (at > 1 and face == faces[at - 2] == (faces[at - 1] + 3) % 6)
        for at, face in enumerate(faces)
        if at > 0
    )


def random_moves(generator, count):
    """Face turns, drawn with a `random.Random`, of which none could merge."""
    moves = []
    while len(moves) < count:
        move = generator.choice(FACE_TURNS)
        if not can_merge([*moves[-2:], move]):
            moves.append(move)
    return moves


def letters(row):
    return "".join(FACES[number] for number in row)


def numbers(facelets):
    return [FACES.index(letter) for letter in facelets]


def image(facelets, axes, signs):
    """The cube after a rotation or reflection of space, which permutes and negates the axes."""
    stickers = [""] * 54
    for point, sticker in zip(_POINTS, facelets, strict=True):
        moved = tuple(sign * point[axis] for axis, sign in zip(axes, signs, strict=True))
        stickers[_POINTS.index(moved)] = sticker
    return by_centres("".join(stickers))


def images(facelets):
    return [
        image(facelets, axes, signs)
        for axes in permutations(range(3))
        for signs in product((1, -1), repeat=3)
    ]


def stickers_at(slot):
    """The places of the stickers of a slot such as "URF", in the order of its name."""
    normals = [_FRAMES[face][0] for face in slot]
    middle = [2 * sum(parts) for parts in zip(*normals, strict=True)]
    return [_POINTS.index(tuple(map(sum, zip(middle, each, strict=True)))) for each in normals]
