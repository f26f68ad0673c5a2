package dumps

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/dumps/join"
	"github.com/triplescore/triplescore/data/facts"
	"github.com/triplescore/triplescore/data/language"
	"github.com/triplescore/triplescore/data/text"
)

// keptFacts are all those of a node that has an article or bears on a subject, and of others the subclasses.
func (j *job) keptFacts(n *node) []fact {
	if n.title == "" && !n.near && len(n.valueOf) == 0 && !j.isSubject(n) {
		n.facts = slices.DeleteFunc(n.facts, func(f fact) bool { return !facts.IsSubclass(f.predicate) })
	}
	return n.facts
}

// markNodes tells each node what it is to others, since that decides whether it is named and written.
func (j *job) markNodes() error {
	w := j.workers[0]
	err := j.eachNode("find values", func(n *node) error {
		if j.isSubject(n) {
			for _, value := range n.values {
				w.add(w.nodeWriter, value.id, isValue, strconv.Itoa(value.relation))
			}
			for _, f := range n.facts {
				w.add(w.nodeWriter, f.object, isNear)
			}
		}
		return w.nodeWriter.Err()
	})
	if err != nil {
		return err
	}
	return j.eachNode("find objects", func(n *node) error {
		if !j.isSubject(n) {
			for _, f := range j.keptFacts(n) {
				w.add(w.nodeWriter, f.object, isObject)
			}
		}
		return w.nodeWriter.Err()
	})
}

// A graphWriter writes the relations and the facts, and passes names and abstracts on to the articles.
type graphWriter struct {
	*worker
	names     *join.Table
	facts     *output
	relations []relationWriter
}

type relationWriter struct {
	*RelationReport
	kb, aliases, votes *output
}

func (j *job) writeGraph() error {
	if err := j.markNodes(); err != nil {
		return err
	}
	names, err := j.nameNodes()
	if err != nil {
		return err
	}
	defer names.Close()
	g := graphWriter{worker: j.workers[0], names: names, facts: j.folder.output(factsFile)}
	j.report.Relations = make([]RelationReport, len(j.Relations))
	for i, r := range j.Relations {
		j.report.Relations[i].Relation = r
		g.relations = append(g.relations, relationWriter{&j.report.Relations[i],
			j.folder.output(r.Name + ".kb"), j.folder.output(r.Name + ".aliases"), j.folder.output(r.Name + ".votes")})
	}
	if err := j.eachNode("write triples", g.writeNode); err != nil {
		return err
	}
	if !slices.ContainsFunc(j.report.Relations, func(r RelationReport) bool { return r.Triples > 0 }) {
		return fmt.Errorf("%w for %s%s", ErrNoTriples, j.Relations[0].Property, j.report.skipSummary())
	}
	return nil
}

func (g graphWriter) writeNode(n *node) error {
	name := nameOf(g.names, n.id)
	g.skipped[crowdedSubject] += n.crowded
	if g.isSubject(n) {
		g.writeSubject(n, name)
	} else if len(n.values) > 0 {
		g.skipped[unlinkedSubject]++
	}
	if len(n.valueOf) > 0 {
		g.writeValue(n, name)
	}
	for _, f := range g.keptFacts(n) {
		g.report.Facts++
		g.facts.row(name, f.predicate, nameOf(g.names, f.object))
	}
	if n.abstract != "" && (n.title != "" || g.isSubject(n)) {
		g.text = appendUnmarked(g.text[:0], n.abstract)
		g.addArticle(cmp.Or(n.title, name), g.text)
	}
	return cmp.Or(g.commit(), g.folder.err)
}

func (g graphWriter) writeSubject(n *node, name string) {
	g.add(g.titleWriter, name, namesSubject)
	// The id of a mere string is left out.
	written := func(id string) string {
		if strings.HasPrefix(id, literalMark) {
			return ""
		}
		return id
	}
	for i, value := range n.values {
		r, valueName := g.relations[value.relation], nameOf(g.names, value.id)
		if r.Triples++; r.Triples == 1 {
			r.kb.row("?subject", "?subjectLabel", "?value", "?valueLabel")
		}
		if i == 0 || n.values[i-1].relation != value.relation {
			r.Subjects++
		}
		r.kb.row(written(n.id), name, written(value.id), valueName)
		if value.preferred && g.Votes {
			r.Votes++
			r.votes.row(name, valueName, "1")
		}
	}
}

func (g graphWriter) writeValue(n *node, name string) {
	g.add(g.titleWriter, cmp.Or(n.title, pageTitle(name)), namesValue)
	g.addValuePhrase(name)
	title, _ := data.SplitName(n.title)
	proper, _ := data.SplitName(name)
	seen := map[string]bool{"": true, data.Fold(name): true, data.Fold(proper): true}
	var aliases []string
	for _, alias := range append(n.aliases, n.label, title) {
		if key := data.Fold(alias); !seen[key] {
			if seen[key] = true; g.isWordlike(alias) {
				g.skipped[wordlikeAlias]++
			} else {
				aliases = append(aliases, alias)
				g.addValuePhrase(alias)
			}
		}
	}
	for _, relation := range n.valueOf {
		r := g.relations[relation]
		if r.Values++; name == n.id {
			r.Unlabelled++
		}
		r.Aliases += len(aliases)
		for _, alias := range aliases {
			r.aliases.row(name, alias)
		}
	}
}

// isWordlike is true of codes such as IS and AND, for Iceland and Andorra, which text would match in
// lower case. Two ideographs are a name, so it counts bytes.
func (j *job) isWordlike(alias string) bool {
	words := text.Words(alias)
	return len(words) == 0 || len(words) == 1 && (len(words[0]) <= 2 || language.Get(labelLanguage(j.Language)).IsFunctionWord(words[0]))
}
