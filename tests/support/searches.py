"""A small invented search, and the sample one."""

import csv

from fixtures import FOLDER
from papereval import Protocol, Record

SAMPLE = FOLDER / "screening"
PROTOCOL = Protocol(
    topic="Yoga for asthma in children",
    criteria="Include trials of yoga in children with asthma. Exclude studies of swimming.",
    keywords=["yoga", "asthma", "peak flow"],
    methodology="Randomised controlled trials",
    context="School children",
)
TEXTS = {
    "trial": ("Yoga for children with asthma", "We randomly assigned school children to yoga. Peak flow rose."),
    "review": ("Yoga and asthma in children: a review", "We review the literature on yoga and on peak flow."),
    "adults": ("Inhalers for asthma", "Adults with asthma used fewer inhalers after a talk from a pharmacist."),
    "bridge": ("Rust on iron bridges", "Salt spray corroded unpainted rivets within two winters."),
    "bare": ("Tides of the northern estuaries", ""),
}
RECORDS = [Record(id=name, title=title, abstract=abstract) for name, (title, abstract) in TEXTS.items()]


def sample_key():
    with (SAMPLE / "key.csv").open(encoding="utf-8") as file:
        return {row["id"]: row["wanted"] == "1" for row in csv.DictReader(file)}
