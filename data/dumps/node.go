package dumps

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/rdf"
)

// A node is all that the files say about one id.
type node struct {
	id, title, label, abstract string
	aliases                    []string
	values                     []heldValue
	facts                      []fact
	valueOf                    []int
	exported, near, object     bool
	// crowded counts the relations in which it has too many values, and so has none.
	crowded int
}

type heldValue struct {
	relation  int
	id        string
	preferred bool
}

type fact struct{ predicate, object string }

func (n *node) decode(id []byte, records [][]byte) {
	*n = node{id: string(id), aliases: n.aliases[:0], values: n.values[:0], facts: n.facts[:0], valueOf: n.valueOf[:0]}
	keepFirst := func(field *string, text string) {
		if *field == "" {
			*field = text
		}
	}
	for _, record := range records {
		text := string(record[1:])
		switch k := kind(record[0]); k {
		case hasTitle:
			keepFirst(&n.title, text)
		case hasLabel, hasAnyLanguageLabel:
			keepFirst(&n.label, text)
		case hasAlias:
			n.aliases = append(n.aliases, text)
		case hasAbstract, hasComment:
			keepFirst(&n.abstract, text)
		case hasValue, hasPreferredValue:
			number, value, _ := strings.Cut(text, "\t")
			relation, _ := strconv.Atoi(number)
			n.values = append(n.values, heldValue{relation, value, k == hasPreferredValue})
		case hasFact:
			predicate, object, _ := strings.Cut(text, "\t")
			n.facts = append(n.facts, fact{predicate, object})
		case isValue:
			relation, _ := strconv.Atoi(text)
			n.valueOf = append(n.valueOf, relation)
		case isExported:
			n.exported = true
		case isNear:
			n.near = true
		case isObject:
			n.object = true
		}
	}
	n.tidyValues()
}

// tidyValues sorts them by relation, and keeps each once, with its best rank.
func (n *node) tidyValues() {
	slices.Reverse(n.values)
	slices.SortStableFunc(n.values, func(a, b heldValue) int { return cmp.Or(a.relation-b.relation, strings.Compare(a.id, b.id)) })
	n.values = slices.CompactFunc(n.values, func(a, b heldValue) bool { return a.relation == b.relation && a.id == b.id })
	for i := 0; i+data.MaxValuesPerSubject < len(n.values); i++ {
		if relation := n.values[i].relation; n.values[i+data.MaxValuesPerSubject].relation == relation {
			n.values = slices.DeleteFunc(n.values, func(v heldValue) bool { return v.relation == relation })
			n.crowded, i = n.crowded+1, i-1
		}
	}
}

// shortID is the last part of the node's id, which names it if nothing else does.
func (n *node) shortID() string {
	if text, ok := strings.CutPrefix(n.id, literalMark); ok {
		return text
	}
	if isPlainID(n.id) {
		return n.id
	}
	return tidyName(rdf.Identifier(n.id))
}

// eachNode is one pass over the graph. What visit adds is seen by the next.
func (j *job) eachNode(task string, visit func(*node) error) error {
	var n node
	err := j.nodes.Each(j.ctx, j.Meter, task, func(id []byte, records [][]byte) error {
		n.decode(id, records)
		return visit(&n)
	})
	if err != nil {
		return err
	}
	return j.flush()
}

// mayBeSubject applies the rule that subjects have a sitelink, where the files have any.
func (j *job) mayBeSubject(n *node) bool {
	return n.title != "" || n.exported || j.AllSubjects || !j.hasSitelinks.Load()
}

func (j *job) isSubject(n *node) bool { return len(n.values) > 0 && j.mayBeSubject(n) }
