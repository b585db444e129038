"""A reply function that answers each of the Hype Gap's three calls with its own list."""


def reporting(claims=(), statistics=(), justifications=()):
    lists = {"claims": claims, "statistics": statistics, "justifications": justifications}
    return lambda call: {name: list(lists[name]) for name in call.schema["properties"]}


def claim(quote, kind="novelty", intensity=2):
    return {"quote": quote, "kind": kind, "intensity": intensity}


def statistic(quote, value, kind="cohens_d", source="own"):
    return {"quote": quote, "kind": kind, "value": value, "source": source}
