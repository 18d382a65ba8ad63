"""Any KPuzzle, the slow and obvious way. A state has a (piece, orientation) at each position."""

import heapq
import itertools
import re


class Model:
    """``mask`` is a pattern that renames the solved pieces, and may drop their orientations."""

    def __init__(self, definition, mask=None):
        self.definition = definition
        self.names = [orbit["orbitName"] for orbit in definition["orbits"]]
        self.sides = [orbit["numOrientations"] for orbit in definition["orbits"]]
        pattern = mask or definition["defaultPattern"]
        self.goal = tuple(
            tuple(
                (piece, twist % (modulus or sides), modulus or sides)
                for piece, twist, modulus in zip(
                    part["pieces"],
                    part["orientation"],
                    part.get("orientationMod", [0] * len(part["pieces"])),
                    strict=True,
                )
            )
            for part, sides in zip(map(pattern.get, self.names), self.sides, strict=True)
        )
        self.distinct = tuple(
            tuple((at, 0, sides) for at in range(len(orbit)))
            for orbit, sides in zip(self.goal, self.sides, strict=True)
        )

    def turn(self, state, base):
        move = self.definition["moves"][base]
        return tuple(
            tuple(
                (orbit[source][0], (orbit[source][1] + delta) % orbit[source][2], orbit[source][2])
                for source, delta in zip(
                    move[name]["permutation"], move[name]["orientationDelta"], strict=True
                )
            )
            for name, orbit in zip(self.names, state, strict=True)
        )

    def order(self, base):
        state, order = self.turn(self.distinct, base), 1
        while state != self.distinct:
            state, order = self.turn(state, base), order + 1
        return order

    def after(self, state, powers):
        for base, times in powers:
            for _ in range(times):
                state = self.turn(state, base)
        return state

    def powers(self, text):
        return [
            (base, int(times or 1) * (-1 if prime else 1) % self.order(base))
            for base, times, prime in re.findall(r"([A-Za-z]+)(\d*)('?)", text)
        ]

    def commute(self, a, b):
        start = self.distinct
        return self.after(start, [(a, 1), (b, 1)]) == self.after(start, [(b, 1), (a, 1)])

    def steps(self, bases, metric, costs=None):
        """Each thing that counts as a step, as its powers and its cost."""
        single = {}
        for base in bases:
            order = self.order(base)
            units = {1, order - 1} if "quarter" in metric else range(1, order)
            single[base] = [((base, k), (costs or {}).get(base, 1)) for k in units if 0 < k < order]
        if "axial" not in metric:
            return [([power], cost) for base in bases for power, cost in single[base]]
        moving = [base for base in bases if single[base]]
        axes = {}
        for base in moving:
            axes.setdefault(tuple(self.commute(base, b) for b in moving), []).append(base)
        return [
            ([each[0] for each in chosen if each], 1)
            for axis in axes.values()
            for chosen in itertools.product(*([None, *single[base]] for base in axis))
            if any(chosen)
        ]

    def distances(self, steps, limit=10**9):
        """By Dijkstra's search from the goal, with each step undone. None past ``limit`` states."""
        undone = [
            ([(base, self.order(base) - times) for base, times in powers], cost)
            for powers, cost in steps
        ]
        found, queue = {}, [(0, self.goal)]
        while queue:
            distance, state = heapq.heappop(queue)
            if state not in found:
                found[state] = distance
                if len(found) > limit:
                    return None
                for powers, cost in undone:
                    heapq.heappush(queue, (distance + cost, self.after(state, powers)))
        return found

    def reorderings(self, powers):
        """Every sequence that swaps of commuting neighbours make."""
        pairs = {(a, b) for a, _ in powers for b, _ in powers if a != b and self.commute(a, b)}
        found = [tuple(powers)]
        for known in found:
            for at in range(len(known) - 1):
                swapped = (*known[:at], known[at + 1], known[at], *known[at + 2 :])
                if (known[at][0], known[at + 1][0]) in pairs and swapped not in found:
                    found.append(swapped)
        return frozenset(found)

    def solutions(self, state, bases, max_length):
        """In the face metric, each as the set of its orders, none of which can be shortened."""
        powers = [step[0][0] for step in self.steps(bases, "face")]
        level, found = [((), state)], set()
        for length in range(max_length + 1):
            for orders in (self.reorderings(made) for made, now in level if now == self.goal):
                merges = any(a[0] == b[0] for each in orders for a, b in itertools.pairwise(each))
                ends_late = any(
                    self.after(state, each[:-1]) == self.goal for each in orders if each
                )
                found |= set() if merges or ends_late else {orders}
            level = [
                ((*made, power), self.after(now, [power]))
                for made, now in level
                for power in powers
                if length < max_length and (not made or made[-1][0] != power[0])
            ]
        return found


def random_definition(random):
    """Two or three moves, each a cycle or two with twists, on up to three small orbits."""
    shapes = [
        (random.randint(1, 5), random.choice([1, 1, 2, 3, 4])) for _ in range(random.randint(1, 3))
    ]
    moves = {}
    for name in "ABC"[: random.randint(2, 3)]:
        moves[name] = {}
        for index, (count, sides) in enumerate(shapes):
            permutation, deltas = list(range(count)), [0] * count
            cycle = random.sample(range(count), random.randint(0, min(count, 4)))
            for place, source in zip(cycle, cycle[1:] + cycle[:1], strict=True):
                permutation[place], deltas[place] = source, random.randrange(sides)
            if len(cycle) > 1:
                deltas[cycle[0]] = (deltas[cycle[0]] - sum(deltas)) % sides
            moves[name][f"O{index}"] = {"permutation": permutation, "orientationDelta": deltas}
    return {
        "orbits": [
            {"orbitName": f"O{index}", "numPieces": count, "numOrientations": sides}
            for index, (count, sides) in enumerate(shapes)
        ],
        "defaultPattern": {
            f"O{index}": {"pieces": list(range(count)), "orientation": [0] * count}
            for index, (count, _) in enumerate(shapes)
        },
        "moves": moves,
    }


def random_mask(random, definition):
    """Some pieces alike, and some free in orientation."""
    mask = {}
    for orbit in definition["orbits"]:
        count, sides = orbit["numPieces"], orbit["numOrientations"]
        pieces = [random.randrange(count) for _ in range(count)]
        moduli = [random.choice([0, 0, 1, 2 if sides == 4 else 1]) for _ in range(count)]
        mask[orbit["orbitName"]] = {
            "pieces": [count + piece for piece in pieces],
            "orientation": [0] * count,
            "orientationMod": [moduli[piece] for piece in pieces],
        }
    return mask
