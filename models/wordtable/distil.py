"""Makes table.bin, whose layout is described in table.go. `make wordtable` runs it.

Each word is encoded alone. English words take the vector of an English encoder. All others take that of a
multilingual encoder, carried into the English one's space by a linear map that is fitted on the English words.
"""

import argparse
import re
import struct
import zlib
from pathlib import Path

import numpy as np
import wordfreq
from numpy.typing import NDArray
from sentence_transformers import SentenceTransformer
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize

Floats = NDArray[np.float32]
Codes = NDArray[np.uint8]

ENGLISH_ENCODER = "sentence-transformers/all-MiniLM-L6-v2"
MULTILINGUAL_ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
WORD_COUNTS = {"en": 70_000, "es": 25_000, "fr": 25_000, "de": 25_000, "it": 25_000}
LATIN_WORD = re.compile(r"[a-zß-öø-ÿĀ-ſ]+")
# These are as in table.go.
DIMENSION, PARTS, CENTROIDS, SLOTS = 192, 48, 256, 1 << 18


def commonest(language: str, count: int) -> list[str]:
    return [word for word in wordfreq.top_n_list(language, 2 * count) if LATIN_WORD.fullmatch(word)][:count]


def frequencies(words: list[str], language: str) -> Floats:
    table = wordfreq.get_frequency_dict(language)
    return np.array([table.get(word, 0) for word in words], np.float32)


def encode(model: str, words: list[str]) -> Floats:
    encoder = SentenceTransformer(model, device="cpu", model_kwargs={"dtype": "bfloat16"})
    return np.asarray(encoder.encode(words, batch_size=384, normalize_embeddings=True), np.float32)


def principal(vectors: Floats, frequency: Floats, dimension: int, whitening: float) -> Floats:
    """Unit vectors on the first principal axes. Whitening of 1 gives the axes equal variance, and 0 none."""
    weights = np.sqrt(frequency) / np.sqrt(frequency).sum()
    centred = vectors - weights @ vectors
    variances, axes = np.linalg.eigh((centred.T * weights) @ centred)
    kept = np.argsort(-variances)[:dimension]
    return np.asarray(normalize(centred @ (axes[:, kept] / variances[kept] ** (whitening / 2))), np.float32)


def joint_space(english: Floats, multilingual: Floats, is_english: NDArray[np.bool_], frequency: Floats) -> Floats:
    """`english` has a row for each word that is_english, and `multilingual` for every word."""
    # The encoders end in a layer norm, which leaves the last axes without variance.
    rank = english.shape[1] - 4
    target = principal(english, frequency[is_english], rank, 0.5)
    source = principal(multilingual, frequency, rank, 0.5)
    known = source[is_english]
    ridge = np.linalg.solve(known.T @ known + np.eye(rank, dtype=np.float32), known.T @ target)
    vectors = normalize(source @ ridge)
    vectors[is_english] = target
    return principal(vectors, frequency, DIMENSION, 0)


def quantize(vectors: Floats) -> tuple[Floats, Codes]:
    """Product quantization (Jégou et al. 2011). Axes are dealt out in turn, so that the parts vary alike."""
    sample = np.random.default_rng(1).choice(len(vectors), 30_000, replace=False)
    centroids, codes = [], []
    for part in range(PARTS):
        columns = np.ascontiguousarray(vectors[:, part::PARTS])
        clusters = KMeans(CENTROIDS, init="random", n_init=1, max_iter=20, random_state=1).fit(columns[sample])
        centroids.append(clusters.cluster_centers_)
        codes.append(clusters.predict(columns))
    return np.array(centroids, np.float32), np.array(codes, np.uint8).T


def pack(words: list[str], frequency: Floats, centroids: Floats, codes: Codes) -> bytes:
    zipf = np.round(10 * (9 + np.log10(frequency))).astype(int)
    slots = [0] * SLOTS
    records = bytearray()
    start = centroids.nbytes + 4 * SLOTS
    # The commonest words go first: they are found at the first probe, and share a few pages.
    for row in np.argsort(-frequency, kind="stable"):
        word = words[row].encode()
        slot = zlib.crc32(word) % SLOTS
        while slots[slot]:
            slot = (slot + 1) % SLOTS
        slots[slot] = start + len(records)
        records += bytes([len(word)]) + word + bytes([zipf[row]]) + codes[row].tobytes()
    return centroids.astype("<f4").tobytes() + struct.pack(f"<{SLOTS}I", *slots) + records


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    output = parser.parse_args().output
    words = list(dict.fromkeys(word for language, count in WORD_COUNTS.items() for word in commonest(language, count)))
    frequency: Floats = np.stack([frequencies(words, language) for language in WORD_COUNTS]).max(axis=0)
    is_english = 3 * frequencies(words, "en") >= frequency
    english = encode(ENGLISH_ENCODER, [words[row] for row in np.flatnonzero(is_english)])
    vectors = joint_space(english, encode(MULTILINGUAL_ENCODER, words), is_english, frequency)
    output.write_bytes(pack(words, frequency, *quantize(vectors)))


if __name__ == "__main__":
    main()
