"""Small phrases that the degree tools share."""


def count(number: float, noun: str) -> str:
    """`1 credit`, `4.5 credits`."""
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def rounded(gpa: float | None) -> float | None:
    return None if gpa is None else round(gpa, 2)
