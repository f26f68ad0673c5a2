package bunzip

import (
	"errors"
	"io"
	"iter"
	"slices"
)

// A block, or the end of a stream, starts at any bit with a mark and a CRC.
const (
	blockMark, endMark = 0x314159265359, 0x177245385090
	markBits, crcBits  = 48, 32
	// maxPieceBytes is well above what a block of 900 kB can take.
	maxPieceBytes = 4 << 20
)

// A piece is the bits [from, to) of bytes: from one mark to the next.
type piece struct {
	bytes    []byte
	from, to int
}

// read returns n bits from the piece's start on, and zeros beyond its end.
func (p piece) read(skip, n int) (x uint64) {
	for bit := p.from + skip; bit < p.from+skip+n; bit++ {
		if x <<= 1; bit < p.to {
			x |= uint64(p.bytes[bit/8] >> (7 - bit%8) & 1)
		}
	}
	return x
}

func (p piece) mark() uint64 { return p.read(0, markBits) }
func (p piece) crc() uint32  { return uint32(p.read(markBits, crcBits)) }

func (p piece) join(next piece) piece {
	return piece{slices.Concat(p.bytes[:p.to/8], next.bytes), p.from, p.to/8*8 + next.to}
}

// stream puts a header before a block, and an end after it. The CRC of one block is the stream's.
func (p piece) stream() []byte {
	whole := (p.to - p.from) / 8
	out := append(make([]byte, 0, whole+16), "BZh9"...)
	for i := range whole {
		out = append(out, p.bytes[i]<<p.from|p.bytes[min(i+1, len(p.bytes)-1)]>>(8-p.from))
	}
	written, rest := 0, (p.to-p.from)%8
	write := func(x uint64, n int) {
		for n--; n >= 0; n, written = n-1, written+1 {
			if written%8 == 0 {
				out = append(out, 0)
			}
			out[len(out)-1] |= byte(x>>n&1) << (7 - written%8)
		}
	}
	write(p.read(8*whole, rest), rest)
	write(endMark, markBits)
	write(uint64(p.crc()), crcBits)
	return out
}

// pieces cuts a file at its marks. What is before the first is the header.
func pieces(r io.Reader) iter.Seq2[piece, error] {
	return func(yield func(piece, error) bool) {
		// hints has the bytes that can stand two before the one in which a mark ends.
		var hints [256]bool
		for shift := range 8 {
			hints[byte(uint64(blockMark)<<shift>>16)], hints[byte(uint64(endMark)<<shift>>16)] = true, true
		}
		var buffer []byte
		var window uint64
		from := -1
		for {
			scanned := len(buffer)
			buffer = slices.Grow(buffer, 256<<10)
			n, err := r.Read(buffer[scanned:cap(buffer)])
			for buffer = buffer[:scanned+n]; scanned < len(buffer); scanned++ {
				window = window<<8 | uint64(buffer[scanned])
				for shift := 0; hints[byte(window>>16)] && shift < 8; shift++ {
					if mark := window >> shift & (1<<markBits - 1); mark != blockMark && mark != endMark {
						continue
					}
					start := 8*(scanned+1) - shift - markBits
					if from >= 0 && !yield(piece{buffer[:start/8+1], from, start}, nil) {
						return
					}
					buffer, scanned, from = buffer[start/8:], scanned-start/8, start%8
				}
			}
			switch {
			case errors.Is(err, io.EOF) && from >= 0 && 8*len(buffer)-from >= markBits+crcBits:
				yield(piece{buffer, from, 8 * len(buffer)}, nil)
			case errors.Is(err, io.EOF):
				yield(piece{}, io.ErrUnexpectedEOF)
			case err != nil:
				yield(piece{}, err)
			case len(buffer) > maxPieceBytes:
				yield(piece{}, errDamaged)
			default:
				continue
			}
			return
		}
	}
}
