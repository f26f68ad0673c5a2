package facts

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	graph "github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/features"
	"github.com/triplescore/triplescore/features/knowledge"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/store"
)

// A path from a subject to a value is one of the subject's edges, to a node, and an ending.
type ending uint32

const (
	isValue    ending = iota // the node is the value
	holdsValue               // the node is a subject that holds the value
	sharedWith               // other subjects with the same edge hold the value
	bySteps                  // bySteps + s: step s leads from the node to the value
)

func pathType(first graph.Step, e ending) uint64 { return uint64(first)<<32 | uint64(e) }

// A link is stored with a node: an ending that leads on from it, and by how many subjects.
type link struct {
	Value  uint32
	Ending ending
	Step   graph.Step // of sharedWith
	Count  features.Tally
}

// anyValue stands in a sharedWith link that counts all the subjects with the edge.
const anyValue = math.MaxUint32

func pathKey(l link) uint64 { return uint64(l.Ending)<<32 | uint64(l.Step) }

func compareLinks(a, b link) int {
	if a.Value != b.Value {
		return cmp.Compare(a.Value, b.Value)
	}
	return cmp.Compare(pathKey(a), pathKey(b))
}

// seek returns the links from the first whose value is not below this one.
func seek(links []link, value uint32) []link {
	from := 0
	for n := len(links) + 1; n > 1; n -= n / 2 {
		// A sign bit chooses the half: a branch would be mispredicted.
		from += n / 2 & int((int64(links[from+n/2-1].Value)-int64(value))>>63)
	}
	return links[from:]
}

// sharersOf counts the subjects that have an edge with this step to the links' node.
func sharersOf(links []link, step graph.Step) features.Tally {
	for i := len(links) - 1; i >= 0 && links[i].Value == anyValue; i-- {
		if links[i].Step == step {
			return links[i].Count
		}
	}
	return features.Tally{}
}

// maxEdges bounds the work for a subject that is a hub.
const maxEdges = 2000

// A walker finds paths. It is safe for concurrent use.
type walker struct {
	*knowledge.Relation
	links  store.Lists[link]
	masked []bool // for each predicate
}

var linksStage = &knowledge.Stage{Name: "links", Reads: knowledge.Facts, Fit: fitLinks}

func loadWalker(r *knowledge.Relation) *walker {
	stage := r.Stage(linksStage)
	return &walker{r, store.GetLists[link](stage, "links"), store.Get[bool](stage, "masked").All()}
}

func fitLinks(r *knowledge.Relation, w *store.Writer) error {
	links := make([][]link, r.Graph.Nodes.Len())
	isValueNode := map[uint32]bool{}
	for value := range uint32(r.KB.Values.Len()) {
		if node, ok := r.Graph.Nodes.Find(r.KB.Values.At(int(value))); ok {
			isValueNode[uint32(node)] = true
			links[node] = append(links[node], link{Value: value, Ending: isValue})
			for _, e := range r.Graph.Edges(uint32(node)) {
				links[e.Node] = append(links[e.Node], link{Value: value, Ending: bySteps + ending(e.Step.Reverse())})
			}
		}
	}
	examples := knowledge.Examples(r, "facts", knowledge.MaxExamples, func(s *features.Subject, _ []uint32) (int, bool) { return r.Graph.Nodes.Find(s.Name) })
	uses, restates := make([]int, r.Graph.Steps()), make([]int, r.Graph.Steps())
	for _, x := range examples {
		var one features.Tally
		one[x.Part] = 1
		for _, value := range x.Held {
			links[x.Data] = append(links[x.Data], link{Value: value, Ending: holdsValue, Count: one})
		}
		edges := r.Graph.Edges(uint32(x.Data))
		for _, e := range edges[:min(len(edges), maxEdges)] {
			uses[e.Step]++
			restates[e.Step] += int(features.Indicator(isValueNode[e.Node]))
			for _, value := range append(slices.Clip(x.Held), anyValue) {
				links[e.Node] = append(links[e.Node], link{value, sharedWith, e.Step, one})
			}
		}
	}
	parallel.For(len(links), func(node int) { links[node] = merge(links[node]) })
	store.PutLists(w, "links", links)
	// A predicate that restates the relation would let the model look the answer up.
	masked := make([]bool, r.Graph.Steps()/2)
	for step := range graph.Step(r.Graph.Steps()) {
		masked[step/2] = masked[step/2] || 2*restates[step] > uses[step] || strings.Contains(data.Fold(r.Graph.Predicate(step)), data.Fold(r.Name))
	}
	store.Put(w, "masked", masked)
	return nil
}

// merge sorts links, and adds up the equal ones.
func merge(links []link) []link {
	slices.SortFunc(links, compareLinks)
	merged := links[:0]
	for _, l := range links {
		if last := len(merged) - 1; last >= 0 && compareLinks(merged[last], l) == 0 {
			for part, count := range l.Count {
				merged[last].Count[part] += count
			}
		} else {
			merged = append(merged, l)
		}
	}
	return merged
}

// sharingPrior is how many imagined subjects pull a shared edge's lift towards none.
const sharingPrior = 5

// walk visits each path from edges to a value, with its strength. It does not see the
// knowledge base's rows in two parts.
func (w *walker) walk(edges []graph.Edge, v *features.Value, part, another int, visit func(e graph.Edge, path uint64, strength float64)) {
	if !v.Listed() {
		return
	}
	frequency := w.Frequency(v, part, another)
	edges = edges[:min(len(edges), maxEdges)]
	for _, e := range edges {
		w.links.Prefetch(int(e.Node))
	}
	for _, e := range edges {
		if w.masked[e.Step/2] {
			continue
		}
		links := w.links.At(int(e.Node))
		holders := 0.0
		for _, l := range seek(links, v.Number) {
			if l.Value != v.Number {
				break
			}
			switch count := l.Count.Without(part, another); {
			case l.Ending == sharedWith:
				holders += count * features.Indicator(l.Step == e.Step)
			case l.Ending != holdsValue || count > 0:
				visit(e, pathType(e.Step, l.Ending), 1)
			}
		}
		if sharers := sharersOf(links, e.Step).Without(part, another); sharers > 0 {
			rate := (holders + sharingPrior*frequency) / (sharers + sharingPrior)
			visit(e, pathType(e.Step, sharedWith), math.Log(rate/frequency))
		}
	}
}
