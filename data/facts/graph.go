// Package facts holds the knowledge graph, and the ids by which its nodes are known.
//
// The arrays of its stage:
//
//	nodes       names: node number to name; all of persons is among them
//	edges       lists of Edge: each node's edges, in both directions, sorted
//	predicates  dictionary: predicate number to name
//	ids         dictionary of ids, such as Q42 or m.02mjmr
//	id.nodes    uint32 for each id: its node
//	summary     CBOR: Summary
package facts

import (
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/rdf"
	"github.com/triplescore/triplescore/internal/store"
)

// A Step is a predicate and a direction: twice its number, plus one from object to subject.
type Step uint32

// Reverse is the same predicate in the other direction.
func (s Step) Reverse() Step { return s ^ 1 }

// IsInverse reports whether s leads from object to subject.
func (s Step) IsInverse() bool { return s&1 == 1 }

// An Edge leads from a node to another.
type Edge struct {
	Step Step
	Node uint32
}

// Key orders edges by step, then by node.
func (e Edge) Key() uint64 { return uint64(e.Step)<<32 | uint64(e.Node) }

// Summary counts what was read.
type Summary struct {
	Facts int `json:"facts"`
	// Literals are the statements that were skipped because their object is no entity.
	Literals int `json:"skipped_literals"`
	// BadLines are those of N-Triples that could not be read, and FirstBadLine the number of the first.
	BadLines     int `json:"bad_lines"`
	FirstBadLine int `json:"first_bad_line"`
	// Persons are the first so many nodes.
	Persons int `json:"persons"`
}

// typePredicates say what kind of thing a subject is: Freebase's, RDF's and Wikidata's.
var typePredicates = []string{"type.object.type", "type", "P31"}

// A Graph is safe for concurrent use.
type Graph struct {
	Digest  store.Digest
	Summary Summary
	Nodes   data.Names

	edges      store.Lists[Edge]
	predicates store.Dictionary
	ids        store.Dictionary
	idNodes    store.Array[uint32]
	typeSteps  []Step
}

// Open maps a graph that Build wrote.
func Open(s *store.Stage) *Graph {
	g := &Graph{
		Digest:     s.Digest,
		Nodes:      data.GetNames(s, "nodes"),
		edges:      store.GetLists[Edge](s, "edges"),
		predicates: store.GetDictionary(s, "predicates"),
		ids:        store.GetDictionary(s, "ids"),
		idNodes:    store.Get[uint32](s, "id.nodes"),
	}
	s.Value("summary", &g.Summary)
	for _, name := range typePredicates {
		if predicate, ok := g.predicates.Find(name); ok {
			g.typeSteps = append(g.typeSteps, Step(2*predicate))
		}
	}
	return g
}

// Edges returns a node's edges.
func (g *Graph) Edges(node uint32) []Edge { return g.edges.At(int(node)) }

// EdgesOf returns the edges of the node with this name, if there is one.
func (g *Graph) EdgesOf(name string) []Edge {
	if node, ok := g.Nodes.Find(name); ok {
		return g.edges.At(node)
	}
	return nil
}

// IsPerson reports whether persons lists the name. Other nodes may be called anything, even "Person".
func (g *Graph) IsPerson(name string) bool {
	node, ok := g.Nodes.Find(name)
	return ok && node < g.Summary.Persons
}

// Steps is one more than the largest Step.
func (g *Graph) Steps() int { return 2 * g.predicates.Len() }

// Predicate names the predicate of a step.
func (g *Graph) Predicate(s Step) string { return g.predicates.At(int(s / 2)) }

// IsType reports whether a step leads to a type.
func (g *Graph) IsType(s Step) bool { return slices.Contains(g.typeSteps, s) }

// Describe writes an edge of the named node as a fact.
func (g *Graph) Describe(from string, e Edge) string {
	parts := []string{from, g.Predicate(e.Step), g.Nodes.At(int(e.Node))}
	if e.Step.IsInverse() {
		slices.Reverse(parts)
	}
	return strings.Join(parts, " | ")
}

// Resolve returns the name of a row's subject or value. It may come with an id, or be one.
func (g *Graph) Resolve(name, id string) string {
	if name = rdf.Identifier(name); id == "" {
		id = name
	}
	if number, ok := g.ids.Find(rdf.Identifier(id)); ok {
		return g.Nodes.At(int(g.idNodes.At(number)))
	}
	return name
}

// Example describes one fact, or is "" if there is none.
func (g *Graph) Example() string {
	for node := range g.edges.Len() {
		if edges := g.edges.At(node); len(edges) > 0 {
			return g.Describe(g.Nodes.At(node), edges[0])
		}
	}
	return ""
}
