"""The words of a question to the general search, which a command must know without loading it."""

METRICS = ("face", "quarter", "slice", "axial", "axial-quarter")
STEPS = ("cross", "xcross", "eo", "eocross", "dr", "first-block", "f2l", "oll")
USUAL_MEMORY = 1000  # megabytes
USUAL_TIMEOUT = 60  # seconds, which the two-phase solver has too
