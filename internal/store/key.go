package store

import (
	"encoding/hex"
	"fmt"
	"io"
	"os"

	"github.com/zeebo/xxh3"
)

// A Digest names content.
type Digest string

func digestOf(content []byte) Digest { return hexDigest(xxh3.Hash128(content)) }

func hexDigest(sum xxh3.Uint128) Digest {
	bytes := sum.Bytes()
	return Digest(hex.EncodeToString(bytes[:]))
}

// Key hashes settings and digests. Each part must be plain data.
func Key(parts ...any) Digest {
	encoded, err := encoding.Marshal(parts)
	if err != nil {
		panic(fmt.Sprintf("store: a key must be plain data: %v", err))
	}
	return digestOf(encoded)
}

// A Hasher gives the digest that HashFile would, for content as it is written.
type Hasher struct{ *xxh3.Hasher }

// NewHasher starts with no content.
func NewHasher() Hasher { return Hasher{xxh3.New()} }

// Digest names what has been written so far.
func (h Hasher) Digest() Digest { return hexDigest(h.Sum128()) }

// HashFile reads the whole file: sizes and times can stay the same across an edit.
func HashFile(path string) (Digest, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	hash := NewHasher()
	if _, err := io.CopyBuffer(hash, struct{ io.Reader }{file}, make([]byte, 256<<10)); err != nil {
		return "", err
	}
	return hash.Digest(), nil
}
