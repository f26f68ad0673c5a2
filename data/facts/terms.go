package facts

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/rdf"
	"github.com/triplescore/triplescore/internal/intern"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/spill"
	"github.com/triplescore/triplescore/internal/store"
)

// A naming ranks the ways in which a term gets its name.
type naming uint8

const (
	bySpelling naming = iota
	byForeignSitelink
	byEnglishLabel
	byEnglishSitelink
	byAnyLanguageLabel
	byLabel
	bySitelink
	byList
)

// A term is an id, or one spelling of a name. Its label is at an offset in a file.
type term struct {
	offsetLow  uint32
	offsetHigh uint8
	naming     naming
	isID       bool
	// isShared says that its label is another's too, so that its name has the id added.
	isShared bool
}

type terms struct {
	keys *intern.Table
	all  []term
	// labels holds names, each after its length; mapped is its content once it is complete.
	labels *spill.File
	mapped []byte
}

// flush appends the numbers of the queued keys.
func (t *terms) flush(numbers []uint32, areIDs bool) []uint32 {
	numbers = t.keys.Flush(numbers)
	t.all = append(t.all, make([]term, t.keys.Len()-len(t.all))...)
	for i := 0; i < len(numbers) && areIDs; i++ {
		t.all[numbers[i]].isID = true
	}
	return numbers
}

func (t *terms) number(key string, isID bool) uint32 {
	t.keys.PushString(key)
	return t.flush(make([]uint32, 0, 1), isID)[0]
}

// list adds a name that persons or a knowledge base has. The first name of an id holds.
func (t *terms) list(name, id string) {
	if id = rdf.Identifier(id); id == "" {
		id = "\t" + name // as no cell starts
	}
	t.offer(t.number(id, id[0] != '\t'), name, byList)
}

// offer gives a term a name, unless it has one that is as good.
func (t *terms) offer(number uint32, name string, rank naming) {
	term := &t.all[number]
	if rank <= term.naming {
		return
	}
	if name = data.Tidy(name); name == "" {
		return
	}
	offset := t.labels.Size()
	term.offsetLow, term.offsetHigh, term.naming = uint32(offset), uint8(offset>>32), rank
	spill.Append(t.labels, append(binary.AppendUvarint(make([]byte, 0, 64), uint64(len(name))), name...)...)
}

func (t *terms) name(number uint32) string {
	term := t.all[number]
	if term.naming == bySpelling {
		return data.Tidy(t.keys.String(int(number)))
	}
	stored := t.mapped[int64(term.offsetHigh)<<32|int64(term.offsetLow):]
	length, skip := binary.Uvarint(stored)
	label := string(stored[skip:][:length])
	if term.isShared {
		return data.Tidy(data.Disambiguate(label, t.keys.String(int(number))))
	}
	return label
}

// write stores the names and the ids. It returns each term's node, and the number of nodes.
func (t *terms) write(out *store.Writer) (nodes []uint32, count int, err error) {
	t.keys.Freeze()
	if t.mapped, err = spill.Map[byte](t.labels); err != nil {
		return nil, 0, err
	}
	// Until they are numbered, nodes holds the term whose name each takes.
	nodes = make([]uint32, len(t.all))
	for i := range nodes {
		nodes[i] = uint32(i)
	}
	if slices.ContainsFunc(t.all, isLabelled) {
		t.eachAlike(t.markShared)
	}
	t.eachAlike(func(alike []named) { t.merge(alike, nodes) })

	var namers []uint32
	numbered := make([]uint32, len(nodes))
	for i, namer := range nodes {
		if numbered[namer] == 0 {
			namers = append(namers, namer)
			numbered[namer] = uint32(len(namers))
		}
		nodes[i] = numbered[namer] - 1
	}
	var ids []uint32
	idNodes := store.NewStream[uint32](out, "id.nodes")
	for i, term := range t.all {
		if term.isID {
			ids = append(ids, uint32(i))
			idNodes.Append(nodes[i])
		}
	}
	data.PutNamesOf(out, "nodes", len(namers), func(node int) string { return t.name(namers[node]) })
	store.PutDictionaryOf(out, "ids", len(ids), func(i int) string { return t.keys.String(int(ids[i])) }, nil)
	t.labels.Close()
	*t = terms{labels: t.labels}
	return nodes, len(namers), nil
}

func isLabelled(t term) bool { return t.naming != bySpelling && t.naming < bySitelink }

type named struct {
	number     uint32
	name, fold string
}

// eachAlike calls visit, on several goroutines, for each set of two or more terms whose names fold alike.
func (t *terms) eachAlike(visit func(alike []named)) {
	const step = 1 << 14
	hashed := make([]uint64, len(t.all))
	tasks := (len(hashed) + step - 1) / step
	parallel.For(tasks, func(task int) {
		for i := task * step; i < min((task+1)*step, len(hashed)); i++ {
			hashed[i] = xxh3.HashString(data.Fold(t.name(uint32(i))))<<32 | uint64(i)
		}
	})
	slices.Sort(hashed)
	parallel.For(tasks, func(task int) {
		var group []named
		for i := task * step; i < min((task+1)*step, len(hashed)-1); i++ {
			hash := hashed[i] >> 32
			if hashed[i+1]>>32 != hash || i > 0 && hashed[i-1]>>32 == hash {
				continue
			}
			group = group[:0]
			for j := i; j < len(hashed) && hashed[j]>>32 == hash; j++ {
				name := t.name(uint32(hashed[j]))
				group = append(group, named{uint32(hashed[j]), name, data.Fold(name)})
			}
			eachEqual(group, func(n named) string { return n.fold }, visit)
		}
	})
}

// eachEqual sorts terms by a key, and visits those that share one.
func eachEqual(all []named, key func(named) string, visit func([]named)) {
	slices.SortStableFunc(all, func(a, b named) int { return strings.Compare(key(a), key(b)) })
	for start, end := 0, 1; start < len(all); start, end = end, end+1 {
		for end < len(all) && key(all[end]) == key(all[start]) {
			end++
		}
		if end-start > 1 {
			visit(all[start:end])
		}
	}
}

func nameOf(n named) string { return n.name }

// markShared marks a label that another term with an id bears too.
func (t *terms) markShared(alike []named) {
	eachEqual(slices.DeleteFunc(alike, func(n named) bool { return !t.all[n.number].isID }), nameOf, func(bearers []named) {
		for _, n := range bearers {
			t.all[n.number].isShared = isLabelled(t.all[n.number])
		}
	})
}

// merge joins the terms of one name. As in a table, a cell in another letter case or Unicode form
// stands for a name if there is just one: one that has an id or is listed, or else one in mixed case.
func (t *terms) merge(alike []named, namers []uint32) {
	isCell := func(n named) bool { return t.all[n.number].naming == bySpelling && !t.all[n.number].isID }
	names := slices.DeleteFunc(slices.Clone(alike), isCell)
	if len(names) == 0 {
		names = slices.DeleteFunc(slices.Clone(alike), func(n named) bool { return n.name == strings.ToLower(n.name) || n.name == strings.ToUpper(n.name) })
	}
	if len(names) == 0 {
		names = slices.Clone(alike[:1])
	}
	if !slices.ContainsFunc(names, func(n named) bool { return n.name != names[0].name }) {
		for _, n := range alike {
			namers[n.number] = names[0].number
		}
		return
	}
	eachEqual(alike, nameOf, func(same []named) {
		for _, n := range same {
			namers[n.number] = same[0].number
		}
	})
}
