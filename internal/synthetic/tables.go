package synthetic

import (
	"fmt"
	"math"
	"strconv"
)

// tables are the persons, and each relation's values, knowledge base and judgments.
func (w *world) tables() []file {
	files := []file{{"persons", len(w.persons), func(dst []byte, id int, _ *random) []byte {
		return appendRow(dst, w.persons[id].name, "m.0"+strconv.FormatInt(int64(id), 32))
	}}}
	for relation := range w.relations {
		files = append(files, w.valueList(relation), w.knowledgeBase(relation), w.judgments(relation))
	}
	return files
}

func appendRow(dst []byte, cells ...string) []byte {
	for _, cell := range cells {
		dst = append(append(dst, cell...), '\t')
	}
	dst[len(dst)-1] = '\n'
	return dst
}

func (w *world) valueList(relation int) file {
	of := w.relations[relation]
	return file{of.listName, len(of.values), func(dst []byte, i int, _ *random) []byte {
		return appendRow(dst, of.values[i].name)
	}}
}

func (w *world) knowledgeBase(relation int) file {
	of := w.relations[relation]
	return file{of.name + ".kb", len(w.persons), func(dst []byte, id int, r *random) []byte {
		if p := &w.persons[id]; p.listed[relation] {
			// Shuffled, or the order of the rows would give the scores away.
			for _, place := range r.Perm(len(p.held[relation])) {
				dst = appendRow(dst, p.name, of.values[p.held[relation][place]].name)
			}
		}
		return dst
	}}
}

// judgments score all values of some persons who have several, as the Cup's do.
func (w *world) judgments(relation int) file {
	const leastPersons = 20
	of := w.relations[relation]
	var judged []*person
	rows := 0
	for _, several := range []bool{true, false} { // a tiny world has too few with several
		for id := range w.persons {
			p := &w.persons[id]
			wanted := several && rows < of.judgedRows || len(judged) < leastPersons
			if wanted && p.listed[relation] && len(p.held[relation]) > 1 == several {
				judged = append(judged, p)
				rows += len(p.held[relation])
			}
		}
	}
	return file{of.name + ".train", len(judged), func(dst []byte, i int, r *random) []byte {
		held := judged[i].held[relation]
		for _, place := range r.Perm(len(held)) {
			dst = appendRow(dst, judged[i].name, of.values[held[place]].name, strconv.Itoa(votes(place, r)))
		}
		return dst
	}}
}

// votes counts the judges who call the value at this place primary.
func votes(place int, r *random) (score int) {
	const judges, attention = 7, 0.93
	for range judges {
		if r.chance(attention * math.Pow(importanceDecay, float64(place))) {
			score++
		}
	}
	return score
}

// facts are about 12 rows for each person. Types follow professions, and places nationalities.
func (w *world) facts() file {
	const typesPerValue, placesPerValue = 6, 400
	places := []string{"people.person.place_of_birth", "people.person.places_lived", "people.deceased_person.place_of_death"}
	links := []string{"influence.influence_node.influenced_by", "people.person.spouse", "people.person.parents", "people.person.sibling"}
	return file{"facts.tsv", len(w.persons), func(dst []byte, id int, r *random) []byte {
		p := &w.persons[id]
		gender := "Male"
		if p.female {
			gender = "Female"
		}
		dst = appendRow(dst, p.name, "people.person.gender", gender)
		dst = appendRow(dst, p.name, "type.object.type", "people.person")
		for i := range 2 + r.IntN(typesPerValue-1) {
			topic := w.valueOf(p, profession, r).topic
			dst = appendRow(dst, p.name, "type.object.type", fmt.Sprint(topic[0], ".", topic[1+i]))
		}
		for _, predicate := range places {
			place := p.valueIndex(nationality, r)*placesPerValue + r.zipf(placesPerValue)
			dst = appendRow(dst, p.name, predicate, properName(place)+"ville")
		}
		for range r.IntN(7) {
			if other := w.famousPerson(r); other != p {
				dst = appendRow(dst, p.name, pickZipf(r, links), other.name)
			}
		}
		return dst
	}}
}
