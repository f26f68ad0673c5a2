package synthetic

import (
	"math"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/internal/parallel"
)

// The sizes at scale 1.
const (
	fullPersons   = 385_000
	fullSentences = 33_000_000

	minSentences = 3
	// maxOwnSentences comes to 68,000 with the mentions in others' sentences.
	maxOwnSentences = 52_000
)

// A relation is a list of values, and how they are dealt out.
type relation struct {
	name, listName string
	values         []value
	// listed is the share of the persons who are in the .kb.
	listed float64
	// another is the chance of one more value, after each.
	another float64
	// judgedRows is the size of the .train file, which does not grow with the scale.
	judgedRows int
}

const (
	profession = iota
	nationality
	relationCount
)

type value struct {
	name string
	// written is the name in running text.
	written string
	topic   []string
}

type person struct {
	name, entity, surname string
	female                bool
	// sentences counts those that are about the person.
	sentences int
	// held are the values of each relation, the most important first.
	held   [relationCount][]uint8
	listed [relationCount]bool
}

// A world is what all the files agree on.
type world struct {
	seed      uint64
	relations [relationCount]relation
	persons   []person
	// sentencesUpTo is the running total of the persons' sentences.
	sentencesUpTo []int
}

func newWorld(scale float64, seed uint64) *world {
	r := newRandom(seed, "world", 0)
	w := &world{seed: seed, relations: [relationCount]relation{
		profession: {
			name: "profession", listName: "professions", values: newValues(r, 200, "logist", strings.ToLower),
			listed: 344_000.0 / fullPersons, another: 1 - 344.0/500, judgedRows: 515,
		},
		nationality: {
			name: "nationality", listName: "nationalities", values: newValues(r, 100, "nia", strings.Clone),
			listed: 300_000.0 / fullPersons, another: 1 - 300.0/318, judgedRows: 162,
		},
	}}
	counts := sentenceCounts(int(math.Round(scale*fullPersons)), scale*fullSentences)
	r.Shuffle(len(counts), func(i, j int) { counts[i], counts[j] = counts[j], counts[i] })
	w.persons = make([]person, len(counts))
	parallel.For(len(counts), func(id int) { w.persons[id] = w.newPerson(id, counts[id]) })
	total := 0
	for _, count := range counts {
		total += count
		w.sentencesUpTo = append(w.sentencesUpTo, total)
	}
	return w
}

func newValues(r *random, count int, suffix string, inText func(string) string) []value {
	const topicWords, twoWordsEvery = 40, 4
	values := make([]value, count)
	for i := range values {
		v := &values[i]
		v.name = properName(i*37) + suffix
		if i%twoWordsEvery == twoWordsEvery-1 {
			v.name = properName(r.IntN(coreWords)) + " " + v.name
		}
		v.written = inText(v.name)
		for range topicWords {
			v.topic = append(v.topic, word(coreWords/8+r.IntN(2*coreWords)))
		}
	}
	return values
}

// sentenceCounts shares out about total sentences by the quantiles of a log-normal
// distribution. Random draws would leave the largest count, and so the total, to luck.
func sentenceCounts(persons int, total float64) []int {
	const sigma = 1.67 // puts the top quantile at maxOwnSentences, at scale 1
	weights, sum := make([]float64, persons), 0.0
	for i := range weights {
		quantile := (float64(i) + 0.5) / float64(persons)
		weights[i] = math.Exp(sigma * math.Sqrt2 * math.Erfinv(2*quantile-1))
		sum += weights[i]
	}
	spare := total - float64(minSentences*persons)
	counts := make([]int, persons)
	for i, weight := range weights {
		counts[i] = min(minSentences+int(math.Round(spare*weight/sum)), maxOwnSentences)
	}
	return counts
}

func (w *world) newPerson(id, sentences int) person {
	const givenNames, maxHeld = 5000, 12
	r := newRandom(w.seed, "person", id)
	p := person{surname: properName(coreWords + id), female: r.chance(0.2), sentences: sentences}
	p.name = properName(r.zipf(givenNames)) + " " + p.surname
	p.entity = strings.ReplaceAll(p.name, " ", "_")
	for i, relation := range w.relations {
		count := 1
		for count < maxHeld && r.chance(relation.another) {
			count++
		}
		for len(p.held[i]) < count {
			if v := uint8(r.zipf(len(relation.values))); !slices.Contains(p.held[i], v) {
				p.held[i] = append(p.held[i], v)
			}
		}
		p.listed[i] = r.chance(relation.listed)
	}
	return p
}

// famousPerson draws a person in proportion to their sentences.
func (w *world) famousPerson(r *random) *person {
	id, _ := slices.BinarySearch(w.sentencesUpTo, 1+r.IntN(w.sentencesUpTo[len(w.persons)-1]))
	return &w.persons[id]
}

// importanceDecay is the importance of each of a person's values, against the one before.
const importanceDecay = 0.45

// valueIndex draws one of a person's values, the important ones more often.
func (p *person) valueIndex(relation int, r *random) int {
	held, place := p.held[relation], 0
	for r.chance(importanceDecay) {
		place++
	}
	return int(held[place%len(held)])
}

func (w *world) valueOf(p *person, relation int, r *random) *value {
	return &w.relations[relation].values[p.valueIndex(relation, r)]
}
