"""What kept a run from measuring the machine at its best."""

from collections.abc import Iterator

from prunekit.bench._figures import Machine, Measurements
from prunekit.bench._statistics import ENOUGH_FOR_A_RATIO, drift_of

# Even an idle virtual machine changes its speed by this factor.
_USUAL_DRIFT = 2.0


def warnings_on(machine: Machine) -> Iterator[str]:
    if machine.emulator is not None:
        yield f"It ran on an emulator ({machine.emulator}), so its times are no real processor's."
    if machine.busy:
        which = "Its times" if machine.waited is None else "Times on several threads"
        yield (
            f"The machine was busy: other work took {machine.taken:.0%} of the processors. "
            f"{which} include the wait for a core. Measure again when it is idle."
        )
    if machine.governor not in (None, "performance"):
        yield (
            f"The scaling governor is '{machine.governor}', so the processor's speed may follow "
            "the load. Times are steadier under 'performance'."
        )


def includes_waits(machine: Machine, threads: int) -> bool:
    return machine.busy and (threads > 1 or machine.waited is None)


def doubt(profile: Measurements, samples: int, threads: int = 1) -> float:
    """The factor by which a time may be off beyond its bounds, which a conclusion must clear."""
    if includes_waits(profile.machine, threads):
        return max(_USUAL_DRIFT, 1 / max(1 - profile.machine.taken, 0.01))
    # A few samples may all fall into one slow spell.
    return min(drift_of(profile.reference), _USUAL_DRIFT) if samples < ENOUGH_FOR_A_RATIO else 1.0
