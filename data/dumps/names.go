package dumps

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/dumps/join"
)

// The claims to a name, from the strongest down. Each goes on with the name, a tab and an id.
const (
	byTitle kind = iota
	byValue
	bySubject
	byObject
)

// claim returns the name that a node would like. A subject goes by the title of its article, and a
// value by its label, which is what a text calls it.
func (j *job) claim(n *node) (name string, strength kind) {
	isSubject := j.isSubject(n)
	if name = cmp.Or(n.label, n.title); name == "" {
		name = n.shortID()
	}
	switch {
	case len(n.valueOf) > 0 && !isSubject && name != n.title:
		return name, byValue
	case n.title != "":
		return n.title, byTitle
	case n.label == "" && strings.HasPrefix(n.id, literalMark):
		return name, byTitle
	case isSubject && j.hasSitelinks.Load() && n.label != "":
		// An article of this name would be about another.
		return withID(name, n.id), byTitle
	case isSubject:
		return name, bySubject
	}
	return name, byObject
}

func withID(name, id string) string {
	if _, address, isIRI := strings.Cut(id, "://"); isIRI {
		id = address
	}
	suffix := data.Disambiguate("", data.Tidy(strings.TrimPrefix(id, literalMark)))
	return strings.TrimSuffix(name, suffix) + suffix
}

// nameNodes gives each node that is written a name of its own, and returns them by id.
func (j *job) nameNodes() (*join.Table, error) {
	claims, err := join.NewGroups(j.folder.scratch)
	if err != nil {
		return nil, err
	}
	defer claims.Close()
	names, err := join.NewGroups(j.folder.scratch)
	if err != nil {
		return nil, err
	}
	defer names.Close()

	w, claimWriter, nameWriter := j.workers[0], claims.Writer(), names.Writer()
	err = j.eachNode("name nodes", func(n *node) error {
		if n.object || n.near || len(n.valueOf) > 0 || j.isSubject(n) || n.abstract != "" || len(j.keptFacts(n)) > 0 {
			name, strength := j.claim(n)
			w.add(claimWriter, data.Fold(name), strength, name, "\t", n.id)
		}
		return claimWriter.Err()
	})
	if err = cmp.Or(err, claimWriter.Flush()); err != nil {
		return nil, err
	}
	err = claims.Each(j.ctx, j.Meter, "tell namesakes apart", func(_ []byte, rivals [][]byte) error {
		winner := unrivalled(rivals)
		for i, rival := range rivals {
			name, id, _ := bytes.Cut(rival[1:], []byte("\t"))
			if kind(rival[0]) != byTitle && i != winner {
				name = []byte(withID(string(name), string(id)))
			}
			nameWriter.Add(id, name)
		}
		return nameWriter.Err()
	})
	if err = cmp.Or(err, nameWriter.Flush()); err != nil {
		return nil, err
	}
	return names.Table(j.ctx, j.Meter, "index names")
}

// unrivalled is the place of the one label that may stay as it is among sorted claims to names that
// fold alike, or -1. Titles all stay. The value "poet" may stand beside the title "Poet", but a
// subject may not, since it would be given that article.
func unrivalled(claims [][]byte) int {
	first := slices.IndexFunc(claims, func(claim []byte) bool { return kind(claim[0]) != byTitle })
	if first < 0 || first+1 < len(claims) && claims[first+1][0] == claims[first][0] {
		return -1
	}
	name := claims[first][1 : bytes.LastIndexByte(claims[first], '\t')+1]
	if slices.ContainsFunc(claims[:first], func(title []byte) bool {
		return kind(claims[first][0]) == bySubject || bytes.HasPrefix(title[1:], name)
	}) {
		return -1
	}
	return first
}

func nameOf(names *join.Table, id string) string {
	for name := range names.Values([]byte(id)) {
		return string(name)
	}
	return ""
}
