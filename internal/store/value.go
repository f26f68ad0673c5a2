package store

import (
	"math"

	"github.com/fxamacker/cbor/v2"
)

// Sorted keys make equal values equal bytes. Neither call can fail on these constant options.
var (
	encoding, _ = cbor.EncOptions{Sort: cbor.SortCanonical}.EncMode()
	decoding, _ = cbor.DecOptions{
		MaxArrayElements: math.MaxInt32,
		MaxMapPairs:      math.MaxInt32,
		UTF8:             cbor.UTF8DecodeInvalid,
	}.DecMode()
)

// PutValue stores a Go value as CBOR.
func (w *Writer) PutValue(name string, value any) {
	encoded, err := encoding.Marshal(value)
	w.fail(err)
	Put(w, name, encoded)
}

// Value decodes what PutValue stored.
func (s *Stage) Value(name string, into any) {
	array := Get[byte](s, name)
	if err := decoding.Unmarshal(array.All(), into); err != nil {
		damaged(array.file.path, err.Error())
	}
}
