"""Pre-trained readers, used as their documentation shows. Each scores a subject's values against its text."""

from collections.abc import Callable
from typing import NamedTuple

import torch
from sentence_transformers import SentenceTransformer
from transformers import AutoModelForSeq2SeqLM, AutoTokenizer, pipeline

# Faster than the default on a processor that has bf16.
DTYPE = torch.bfloat16


class Question(NamedTuple):
    subject: str
    relation: str
    text: str
    values: list[str]


Reader = Callable[[list[Question]], list[list[float]]]


def cosine(model: str, value_prefix: str = "", text_prefix: str = "") -> Reader:
    encoder = SentenceTransformer(model, device="cpu", model_kwargs={"dtype": DTYPE})

    def read(questions: list[Question]) -> list[list[float]]:
        names = sorted({value for q in questions for value in q.values})
        values = dict(zip(names, encoder.encode(names, prompt=value_prefix), strict=True))
        texts = encoder.encode([q.text for q in questions], prompt=text_prefix)
        return [
            [float(encoder.similarity(text, values[value])) for value in q.values]
            for q, text in zip(questions, texts, strict=True)
        ]

    return read


def zero_shot(model: str) -> Reader:
    classify = pipeline("zero-shot-classification", model=model, device="cpu", dtype=DTYPE)

    def read(q: Question) -> list[float]:
        answer = classify(q.text, q.values, hypothesis_template=f"The main {q.relation} is {{}}.", batch_size=8)
        scores = dict(zip(answer["labels"], answer["scores"], strict=True))
        return [scores[value] for value in q.values]

    return lambda questions: [read(q) for q in questions]


def asked(model: str) -> Reader:
    """A value's score is the log-probability that the model answers with it, so that all values are ranked."""
    tokenizer = AutoTokenizer.from_pretrained(model)
    network = AutoModelForSeq2SeqLM.from_pretrained(model, dtype=DTYPE).requires_grad_(False)

    def read(q: Question) -> list[float]:
        options = "".join(f"\n- {value}" for value in q.values)
        prompt = f"{q.text}\n\nWhat is the main {q.relation} of {q.subject}?\nOPTIONS:{options}"
        context = network.get_encoder()(**tokenizer(prompt, return_tensors="pt")).last_hidden_state
        answers = tokenizer(q.values, padding=True, return_tensors="pt")
        logits = network(encoder_outputs=(context.expand(len(q.values), -1, -1),), labels=answers.input_ids).logits
        each = logits.float().log_softmax(-1).gather(-1, answers.input_ids[..., None])[..., 0]
        return [float(total) for total in (each * answers.attention_mask).sum(-1)]

    return lambda questions: [read(q) for q in questions]


class Peer(NamedTuple):
    model: str
    load: Callable[[str], Reader]
    slow: bool = False


PEERS = [
    Peer("sentence-transformers/all-MiniLM-L6-v2", cosine),
    Peer("intfloat/e5-small-v2", lambda model: cosine(model, "query: ", "passage: ")),
    Peer("google/flan-t5-base", asked),
    Peer("facebook/bart-large-mnli", zero_shot, slow=True),
]
