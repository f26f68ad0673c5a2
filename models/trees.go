package models

import (
	"math"
	"slices"
)

// TreeModel predicts Base plus the value of the leaf that a row reaches in each tree.
//
// The nodes of all trees share flat slices. From node n, a row goes on to Children[n]
// if the key of its value in Columns[n] is at most Cuts[n], and else to the node after
// that one. A leaf is its own child, with a cut that no key exceeds.
type TreeModel struct {
	Base  float64
	Depth int // of the deepest leaf
	Roots []uint32

	Columns, Children []uint32
	Cuts              []int32
	Values            []float64
}

// treesAtOnce is how many trees a row walks in step, so that their loads overlap.
const treesAtOnce = 16

// Predict implements Model.
func (m *TreeModel) Predict(dst []float64, x [][]float64) {
	var keys []int32
	for i, row := range x {
		keys = appendKeys(keys[:0], row)
		dst[i] = m.Base
		for roots := range slices.Chunk(m.Roots, treesAtOnce) {
			dst[i] += m.sumLeaves(roots, keys)
		}
	}
}

// sumLeaves walks up to treesAtOnce trees.
func (m *TreeModel) sumLeaves(roots []uint32, keys []int32) (sum float64) {
	var buffer [treesAtOnce]uint32
	nodes := buffer[:copy(buffer[:], roots)]
	children := m.Children
	columns, cuts := m.Columns[:len(children)], m.Cuts[:len(children)]
	for range m.Depth {
		var moved uint32
		for t, node := range nodes {
			next := children[node] + exceeds(keys[columns[node]], cuts[node])
			nodes[t] = next
			moved |= next ^ node
		}
		if moved == 0 {
			break
		}
	}
	for _, node := range nodes {
		sum += m.Values[node]
	}
	return sum
}

// addTree starts a tree, and returns its root.
func (m *TreeModel) addTree() uint32 {
	root := m.addLeaf()
	m.Roots = append(m.Roots, root)
	return root
}

func (m *TreeModel) addLeaf() uint32 {
	node := uint32(len(m.Children))
	m.Columns, m.Children = append(m.Columns, 0), append(m.Children, node)
	m.Cuts, m.Values = append(m.Cuts, math.MaxInt32), append(m.Values, 0)
	return node
}

// branch gives two leaves to a leaf at the given depth.
func (m *TreeModel) branch(node uint32, depth int, column uint32, cut int32) (left, right uint32) {
	left, right = m.addLeaf(), m.addLeaf()
	m.Columns[node], m.Cuts[node], m.Children[node] = column, cut, left
	m.Depth = max(m.Depth, depth+1)
	return left, right
}

// toKey rounds v to float32 and maps it to an integer of the same order, since integers
// compare without a branch.
func toKey(v float64) int32 {
	bits := int32(math.Float32bits(float32(v)))
	sign := bits >> 31
	return (bits&math.MaxInt32 ^ sign) - sign
}

func fromKey(key int32) float64 {
	return math.Copysign(float64(math.Float32frombits(uint32(max(key, -key)))), float64(key))
}

func appendKeys(keys []int32, values []float64) []int32 {
	keys = slices.Grow(keys, len(values))
	for _, v := range values {
		keys = append(keys, toKey(v))
	}
	return keys
}

// exceeds is 1 if key > cut, and else 0.
func exceeds(key, cut int32) uint32 { return uint32(uint64(int64(cut)-int64(key)) >> 63) }

// cutBetween returns the cut that lies a share of the way from low to high, and parts them.
func cutBetween(low, high int32, share float64) int32 {
	return min(max(toKey((1-share)*fromKey(low)+share*fromKey(high)), low), high-1)
}
