package facts

import (
	"cmp"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/internal/intern"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
	"github.com/triplescore/triplescore/internal/spill"
	"github.com/triplescore/triplescore/internal/store"
)

// Sources are the inputs of the graph. Any may be absent.
type Sources struct {
	Persons, Facts, Attributes string
	// Known are the ids that the knowledge bases have named. The first name of an id holds.
	Known []Identity
	// Language is the code of the text's language, whose sitelinks and labels are preferred. "" is English.
	Language string
}

// IsNTriples tells the format of Facts by its name.
func (s Sources) IsNTriples() bool { return strings.HasSuffix(data.PlainName(s.Facts), ".nt") }

// An Identity ties an id to a name.
type Identity struct{ ID, Name string }

// A builder numbers each id and each spelling of a name, its terms, as it meets them. The facts
// wait in a file until the end, when the terms that have one name become one node.
type builder struct {
	task    progress.Task
	summary Summary

	terms      terms
	predicates *intern.Table
	facts      *spill.File
	// numbers and steps are scratch space for the terms and predicates that have been queued.
	numbers, steps []uint32
}

type fact struct {
	subject uint32
	Edge
}

// Build writes the graph. Its memory grows with the nodes, not with the facts or the labels.
func Build(out *store.Writer, sources Sources, meter progress.Meter) error {
	b := &builder{
		terms:      terms{keys: intern.New(), labels: spill.NewFile(out.ScratchDir())},
		predicates: intern.New(),
		facts:      spill.NewFile(out.ScratchDir()),
	}
	defer b.terms.labels.Close()
	defer b.facts.Close()
	b.task = meter.Start("facts bytes", data.Size(sources.Persons, sources.Facts, sources.Attributes))
	defer b.task.Done()
	if err := b.readLines(sources.Persons, b.parsePerson); err != nil {
		return err
	}
	persons := b.terms.keys.Len()
	for _, known := range sources.Known {
		b.terms.list(known.Name, known.ID)
	}
	if err := b.readFacts(sources); err != nil {
		return err
	}
	if err := b.readLines(sources.Attributes, b.parseAttributes); err != nil {
		return err
	}
	b.flush(false)
	if b.terms.keys.Len() > math.MaxInt32 {
		return errors.New("the facts are past the limit of 2 billion nodes")
	}
	return b.write(out, persons)
}

// queueLength keeps the queue in the cache.
const queueLength = 1024

// queue adds a fact of terms that are spelt as in a table.
func (b *builder) queue(subject, predicate, object string) {
	b.terms.keys.PushString(subject)
	b.terms.keys.PushString(object)
	b.predicates.PushString(predicate)
	if b.predicates.Queued() == queueLength {
		b.flush(false)
	}
}

func (b *builder) flush(areIDs bool) {
	b.numbers, b.steps = b.terms.flush(b.numbers[:0], areIDs), b.predicates.Flush(b.steps[:0])
	facts := make([]fact, len(b.steps))
	for i, predicate := range b.steps {
		facts[i] = fact{b.numbers[2*i], Edge{Step(2 * predicate), b.numbers[2*i+1]}}
	}
	spill.Append(b.facts, facts...)
	b.summary.Facts += len(facts)
}

func (b *builder) write(out *store.Writer, personTerms int) error {
	nodes, count, err := b.terms.write(out)
	if err != nil {
		return err
	}
	if personTerms > 0 {
		b.summary.Persons = int(slices.Max(nodes[:personTerms])) + 1
	}
	store.PutDictionaryOf(out, "predicates", b.predicates.Len(), b.predicates.String, nil)
	out.PutValue("summary", b.summary)

	edges := spill.NewLists[Edge](out.ScratchDir())
	defer edges.Close()
	buffer := make([]fact, 16<<10)
	for first := 0; first < b.summary.Facts; first += len(buffer) {
		facts := buffer[:min(len(buffer), b.summary.Facts-first)]
		if err := spill.Read(b.facts, int64(first), facts); err != nil {
			return err
		}
		for _, f := range facts {
			subject, object := nodes[f.subject], nodes[f.Node]
			edges.Add(subject, Edge{f.Step, object})
			edges.Add(object, Edge{f.Step.Reverse(), subject})
		}
	}
	b.facts.Close()
	stored := store.NewListStream[Edge](out, "edges")
	return edges.Each(count, func(items []Edge, ends []int) {
		lists, start := make([][]Edge, len(ends)), 0
		for i, end := range ends {
			lists[i], start = items[start:end], end
		}
		parallel.For(len(lists), func(i int) {
			slices.SortFunc(lists[i], func(a, b Edge) int { return cmp.Compare(a.Key(), b.Key()) })
		})
		for _, list := range lists {
			stored.Append(slices.Compact(list))
		}
	})
}
