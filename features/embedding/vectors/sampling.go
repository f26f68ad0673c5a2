package vectors

import (
	"math"
	"math/bits"
	"slices"

	"github.com/triplescore/triplescore/internal/kernel"
)

const (
	sampleThreshold = 1e-3
	noisePower      = 0.75
)

// A subsampler holds each row's chance to be kept, in units of 2^-32. The last serves all later rows.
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
	return append(keep, math.MaxUint32)
}

// appendKept appends the rows of the tokens that have one and survive subsampling.
func (s subsampler) appendKept(kept, tokens []uint32, rows []int32, random *wyrand) []uint32 {
	n, last := len(kept), uint32(len(s)-1)
	kept = slices.Grow(kept, len(tokens))[:n+len(tokens)]
	found := kept[n:]
	for i, token := range tokens {
		found[i] = uint32(rows[token]) // in a loop of their own, the cache misses overlap
	}
	for _, row := range found {
		// Sign bits say what to drop: a branch would be mispredicted.
		dropped := int64(int32(row)) | (int64(s[min(row, last)]) - int64(random.next()>>32))
		kept[n] = row
		n += 1 + int(dropped>>63)
	}
	return kept[:n]
}

// A wyrand is Wang Yi's random generator of that name. Unlike math/rand, it is inlined.
type wyrand uint64

func newWyrand(seed uint64, p purpose, index int) *wyrand {
	return new(wyrand(newRandom(seed, p, index).Uint64()))
}

func (r *wyrand) next() uint64 {
	*r += 0xa0761d6478bd642f
	high, low := bits.Mul64(uint64(*r), uint64(*r)^0xe7037ed1a0b428db)
	return high ^ low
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
	table := noiseTable(kernel.Allocate[noiseSlot](len(counts)))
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

// draw fills rows. The table has long left the cache; in a loop of their own, the misses overlap.
func (t noiseTable) draw(rows []uint32, random *wyrand) {
	var slots [256]noiseSlot
	for block := range slices.Chunk(rows, len(slots)) {
		for i := range block {
			block[i] = uint32((random.next() >> 32) * uint64(len(t)) >> 32)
		}
		for i, row := range block {
			slots[i] = t[row]
		}
		for i, row := range block {
			own := uint32((int64(random.next()>>32) - int64(slots[i].chance)) >> 63)
			block[i] = row&own | slots[i].alias&^own
		}
	}
}
