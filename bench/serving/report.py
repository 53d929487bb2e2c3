"""Prints each figure beside its baseline."""


def compare(what: str, seconds: float, against: str, baseline: float, target: float) -> None:
    ratio = seconds / baseline
    print(
        f"{what}: {1000 * seconds:.2f} ms; {against} {1000 * baseline:.2f} ms; "
        f"{ratio:.2f} times, {_verdict(ratio, target)}",
        flush=True,
    )


def bound(what: str, amount: float, unit: str, target: float) -> None:
    print(f"{what}: {amount:.3g} {unit}, {_verdict(amount, target)}", flush=True)


def _verdict(amount: float, target: float) -> str:
    return f"{'within' if amount <= target else 'OVER'} {target:g}"
