package vectors

import (
	"math"
	"math/rand/v2"
	"slices"
)

const (
	sampleThreshold = 1e-3
	noisePower      = 0.75
)

// A subsampler holds each row's chance to be kept, in units of 2^-32.
type subsampler []uint32

// newSubsampler keeps a word of frequency f with probability sqrt(t/f) + t/f, as
// the word2vec tool and gensim do.
func newSubsampler(counts []uint64) subsampler {
	total := float64(sum(counts))
	var keep subsampler
	for _, count := range counts {
		ratio := sampleThreshold * total / float64(count)
		chance := math.Sqrt(ratio) + ratio
		if count == 0 || chance >= 1 {
			break // rarer words are all kept
		}
		keep = append(keep, uint32(chance*(1<<32)))
	}
	return keep
}

// appendKept appends the rows of the tokens that have one and survive subsampling.
func (s subsampler) appendKept(kept, tokens []uint32, rows []int32, random *rand.Rand) []uint32 {
	for _, token := range tokens {
		if row := rows[token]; row >= 0 && (int(row) >= len(s) || random.Uint32() < s[row]) {
			kept = append(kept, uint32(row))
		}
	}
	return kept
}

// A noiseTable draws rows in proportion to count^0.75, in constant time, by the
// alias method (Walker 1977; Vose 1991).
type noiseTable []noiseSlot

type noiseSlot struct {
	chance uint32 // of the slot's own row, in units of 2^-32
	alias  uint32 // the row otherwise
}

func newNoiseTable(counts []uint64) noiseTable {
	shares := make([]float64, len(counts))
	for row, count := range counts {
		shares[row] = math.Pow(float64(max(count, 1)), noisePower)
	}
	total := sum(shares)
	table := make(noiseTable, len(counts))
	var small, large []uint32
	file := func(row uint32) {
		if shares[row] < 1 {
			small = append(small, row)
		} else {
			large = append(large, row)
		}
	}
	for row := range uint32(len(counts)) {
		shares[row] *= float64(len(counts)) / total
		table[row].alias = row
		file(row)
	}
	for len(small) > 0 && len(large) > 0 {
		poor, rich := small[len(small)-1], large[len(large)-1]
		small, large = small[:len(small)-1], large[:len(large)-1]
		table[poor] = noiseSlot{chance: uint32(shares[poor] * (1 << 32)), alias: rich}
		shares[rich] -= 1 - shares[poor]
		file(rich)
	}
	return table
}

// draw fills rows. The table has long left the cache; in two passes, and without a
// branch on what is loaded, the misses overlap.
func (t noiseTable) draw(rows []uint32, random *rand.Rand) {
	var buffer [256]uint64
	for chunk := range slices.Chunk(rows, len(buffer)) {
		bits := buffer[:len(chunk)]
		for i := range bits {
			bits[i] = random.Uint64()
		}
		for i, b := range bits {
			row := uint32((b >> 32) * uint64(len(t)) >> 32)
			slot := t[row]
			own := uint32((int64(uint32(b)) - int64(slot.chance)) >> 63)
			chunk[i] = row&own | slot.alias&^own
		}
	}
}
