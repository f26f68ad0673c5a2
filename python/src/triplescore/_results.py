"""The program's answers as Python values."""

from dataclasses import dataclass
from typing import NamedTuple

from ._program import Answer


class Score(NamedTuple):
    """A score from 0 to 7. raw is unrounded, and main the probability that the value is the most primary."""

    subject: str
    value: str
    score: int
    raw: float
    main: float


class Share(NamedTuple):
    """What a signal, a base scorer or an adjustment adds to raw."""

    name: str
    weight: float
    output: float
    points: float


class Quote(NamedTuple):
    """A sentence, and the slices of it that name the value."""

    text: str
    matches: list[slice]


class Clue(NamedTuple):
    """A word or a fact that speaks for the value."""

    text: str
    weight: float


class Evidence(NamedTuple):
    """How much there is about the subject."""

    sentences: int
    article_sentences: int
    facts: int


@dataclass(frozen=True)
class Explanation:
    """A Score with its evidence. The shares add up to raw, and like has known values that a new one resembles."""

    subject: str
    value: str
    score: int
    raw: float
    main: float
    relation: str
    scorer: str
    mapping: str
    evidence: Evidence
    shares: list[Share]
    witnesses: list[Quote]
    witness_count: int
    words: list[Clue]
    facts: list[Clue]
    like: list[str]


def as_score(subject: str, s: Answer) -> Score:
    return Score(subject, s["value"], s["score"], float(s["raw"]), float(s["main"]))


def as_explanation(subject: str, s: Answer) -> Explanation:
    e = s["explanation"]
    return Explanation(
        *as_score(subject, s),
        relation=e["relation"],
        scorer=e["scorer"],
        mapping=e["mapping"],
        evidence=Evidence(*(e["evidence"][name] for name in Evidence._fields)),
        shares=[Share(*(share[name] for name in Share._fields)) for share in e["shares"] or ()],
        witnesses=[_quote(quote) for quote in e["witnesses"] or ()],
        witness_count=e["witness_count"],
        words=[Clue(clue["text"], clue["weight"]) for clue in e["words"] or ()],
        facts=[Clue(clue["text"], clue["weight"]) for clue in e["facts"] or ()],
        like=e.get("like", []),
    )


def _quote(quote: Answer) -> Quote:
    encoded = quote["text"].encode()

    def characters(byte_count: int) -> int:
        return len(encoded[:byte_count].decode())

    return Quote(quote["text"], [slice(characters(m["start"]), characters(m["end"])) for m in quote["matches"]])
