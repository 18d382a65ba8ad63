"""A simulated camera: each face is a photograph with its own exposure, tint and shadow."""

import numpy as np

from reference.cube import numbers

# White, red, green, yellow, orange and blue, under white light.
PAINTS = np.array(
    [(225, 225, 220), (170, 25, 30), (25, 140, 70), (215, 200, 40), (225, 85, 25), (25, 60, 160)]
)


def photograph(facelets, seed, unevenness=1.0):
    """54 triples from 0 to 255. The bright ones are clipped, as a camera's are."""
    random = np.random.RandomState(seed)

    def factors(spread, *shape):
        return np.exp(random.uniform(-spread, spread, shape))

    paints = PAINTS[random.permutation(6)] * factors(0.1, 6, 3)
    lamp = 0.85 * factors(0.3, 3)
    faces = factors(0.4 * unevenness, 6, 1, 1) * factors(0.12 * unevenness, 6, 1, 3)
    cells = np.array([(row, column) for row in (-1, 0, 1) for column in (-1, 0, 1)])
    shadows = np.exp(random.uniform(-0.15, 0.15, (6, 2)) * unevenness @ cells.T)[..., None]
    seen = paints[numbers(facelets)].reshape(6, 9, 3) * lamp * faces * shadows
    seen += random.normal(0, 4, seen.shape)
    return seen.reshape(54, 3).round().clip(0, 255).astype(np.uint8)
