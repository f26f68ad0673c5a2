package facts

import (
	"cmp"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/rdf"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
	"github.com/triplescore/triplescore/internal/store"
)

// Sources are the inputs of the graph. Any may be absent.
type Sources struct {
	Persons, Facts, Attributes string
	// Known are the ids that the knowledge bases have named.
	Known []Identity
}

// IsNTriples tells the format of Facts by its name.
func (s Sources) IsNTriples() bool { return strings.HasSuffix(data.PlainName(s.Facts), ".nt") }

// An Identity ties an id to a name.
type Identity struct{ ID, Name string }

type builder struct {
	task    progress.Task
	summary Summary

	nodes      []node
	byName     map[string]uint32
	byID       map[string]uint32
	ids        []string
	predicates map[string]Step
	facts      []fact
}

type node struct {
	name, id string
	naming   naming
}

type fact struct {
	subject uint32
	Edge
}

// Build writes the graph.
func Build(out *store.Writer, sources Sources, meter progress.Meter) error {
	b := &builder{byName: map[string]uint32{}, byID: map[string]uint32{}, predicates: map[string]Step{}}
	b.task = meter.Start("facts bytes", data.Size(sources.Persons, sources.Facts, sources.Attributes))
	defer b.task.Done()
	if err := b.readFile(sources.Persons, b.parsePerson); err != nil {
		return err
	}
	b.summary.Persons = len(b.nodes)
	for _, known := range sources.Known {
		b.identify(known.ID, b.namedNode([]byte(known.Name)))
	}
	parse := b.parseFact
	if sources.IsNTriples() {
		parse = b.parseStatement
	}
	if err := b.readFile(sources.Facts, parse); err != nil {
		return err
	}
	if err := b.readFile(sources.Attributes, b.parseAttributes); err != nil {
		return err
	}
	b.write(out)
	return nil
}

func (b *builder) add(n node) uint32 {
	b.nodes = append(b.nodes, n)
	return uint32(len(b.nodes) - 1)
}

func (b *builder) namedNode(written []byte) uint32 {
	number, ok := b.byName[string(written)]
	if ok {
		return number
	}
	name := data.Tidy(string(written))
	if number, ok = b.byName[name]; !ok {
		number = b.add(node{name: name, naming: byName})
		b.byName[name] = number
	}
	if name != string(written) {
		b.byName[string(written)] = number
	}
	return number
}

func (b *builder) idNode(id string) uint32 {
	if _, ok := b.byID[id]; !ok {
		b.identify(id, b.add(node{name: data.Tidy(id)}))
	}
	return b.byID[id]
}

// node takes a name, or an id that is known.
func (b *builder) node(written []byte) uint32 {
	if number, ok := b.byName[string(written)]; ok {
		return number
	}
	if number, ok := b.byID[string(written)]; ok {
		return number
	}
	return b.namedNode(written)
}

func (b *builder) identify(id string, number uint32) {
	id = strings.Clone(rdf.Identifier(id))
	if _, taken := b.byID[id]; id != "" && !taken {
		b.byID[id], b.nodes[number].id = number, id
		b.ids = append(b.ids, id)
	}
}

func (b *builder) offerName(number uint32, name string, rank naming) {
	if n := &b.nodes[number]; rank > n.naming && data.Tidy(name) != "" {
		n.name, n.naming = data.Tidy(name), rank
	}
}

func (b *builder) addFact(subject uint32, predicate []byte, object uint32) {
	step, ok := b.predicates[string(predicate)]
	if !ok {
		step = Step(2 * len(b.predicates))
		b.predicates[string(predicate)] = step
	}
	b.facts = append(b.facts, fact{subject, Edge{step, object}})
}

// uniqueNames adds its id to a label that another node with an id bears too. Nodes that
// are left with one name become one node.
func (b *builder) uniqueNames() (names []string, numbers []uint32) {
	bearers := map[string]int{}
	for _, n := range b.nodes {
		if n.id != "" {
			bearers[n.name]++
		}
	}
	numbers = make([]uint32, len(b.nodes))
	final := make(map[string]uint32, len(b.nodes))
	for i, n := range b.nodes {
		if n.naming != byID && n.naming < bySitelink && bearers[n.name] > 1 {
			n.name = data.Disambiguate(n.name, n.id)
		}
		number, ok := final[n.name]
		if !ok {
			number, names = uint32(len(names)), append(names, n.name)
			final[n.name] = number
		}
		numbers[i] = number
	}
	return names, numbers
}

func (b *builder) write(out *store.Writer) {
	names, numbers := b.uniqueNames()
	edges := make([][]Edge, len(names))
	for _, f := range b.facts {
		subject, object := numbers[f.subject], numbers[f.Node]
		edges[subject] = append(edges[subject], Edge{f.Step, object})
		edges[object] = append(edges[object], Edge{f.Step.Reverse(), subject})
	}
	parallel.For(len(edges), func(i int) {
		slices.SortFunc(edges[i], func(a, b Edge) int { return cmp.Compare(a.Key(), b.Key()) })
		edges[i] = slices.Compact(edges[i])
	})
	store.PutLists(out, "edges", edges)
	data.PutNames(out, "nodes", names)

	predicates := make([]string, len(b.predicates))
	for name, step := range b.predicates {
		predicates[step/2] = name
	}
	store.PutDictionary(out, "predicates", predicates, nil)
	store.PutDictionary(out, "ids", b.ids, nil)
	idNodes := store.NewStream[uint32](out, "id.nodes")
	for _, id := range b.ids {
		idNodes.Append(numbers[b.byID[id]])
	}
	b.summary.Facts = len(b.facts)
	out.PutValue("summary", b.summary)
}
