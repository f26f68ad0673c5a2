package features

import (
	"sync/atomic"

	"github.com/triplescore/triplescore/data/document"
)

// A TokenCache remembers a number below 2³¹ for each of the recent tokens of one corpus. The zero
// TokenCache is empty. It is safe for concurrent use.
type TokenCache struct {
	// recent holds a token above its number, at the token's low bits.
	recent [1 << 17]atomic.Uint64
}

// Of returns what compute gives for a token.
func (c *TokenCache) Of(t document.Token, compute func() uint32) uint32 {
	const numbers = 1 << 31
	slot, key := &c.recent[t%uint32(len(c.recent))], uint64(t)+1
	if known := slot.Load(); known/numbers == key {
		return uint32(known % numbers)
	}
	number := compute()
	slot.Store(key*numbers + uint64(number))
	return number
}
