package dumps

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/triplescore/triplescore/data"
)

func TestWikidata(t *testing.T) {
	i := mustImport(t, Options{Relations: []Relation{{"occupation", "P106"}, {"citizenship", "wdt:P27"}}, Votes: true}, wikidata)
	i.holds("occupation.kb", "Q1 | Ann Roe (poet) | Q7 | poet", "Q1 | Ann Roe (poet) | Q6 | teacher", "Q2 | Bo Lind | Q6 | teacher", "Q2 | Bo Lind | Q99 | Q99")
	i.holds("occupation.aliases", "poet | bard", "poet | poetess")
	i.holds("occupation.votes", "Ann Roe (poet) | poet | 1")
	i.holds("citizenship.aliases", "Iceland | Icelandic")
	i.holds("facts.tsv", "Ann Roe (poet) | P19 | Vík í Mýrdal", "Vík í Mýrdal | P17 | Iceland",
		"teacher | P279 | educator", "poet | P279 | writer", "writer | P279 | creator")
	for _, why := range []reason{deprecatedValue, unknownValue, absentValue, unlinkedSubject, wordlikeAlias} {
		i.skipped(why, 1)
	}
	if want := (RelationReport{occupation.Relations[0], 4, 2, 3, 1, 2, 1}); i.Relations[0] != want {
		t.Errorf("got %+v, want %+v", i.Relations[0], want)
	}
}

func TestNamesakesStayApart(t *testing.T) {
	i := mustImport(t, Options{Relations: occupation.Relations, AllSubjects: true}, array(
		entity("Q1", "Ann Roe", "Ann Roe", "P106 Q6", "P106 Q7", "P106 Q8", "P800 Q9"),
		entity("Q2", "Ann Roe", "", "P106 Q8"),
		entity("Q6", "conductor", ""), entity("Q7", "Conductor", ""), entity("Q8", "poet", ""), entity("Q9", "poet", ""),
	))
	i.holds("occupation.kb", "Q1 | Ann Roe | Q6 | conductor (Q6)", "Q1 | Ann Roe | Q7 | Conductor (Q7)", "Q1 | Ann Roe | Q8 | poet", "Q2 | Ann Roe (Q2) | Q8 | poet")
	i.holds("facts.tsv", "Ann Roe | P800 | poet (Q9)")
	if exists(i.dir, "occupation.votes") {
		t.Error("there are votes that nobody asked for")
	}
}

func TestSubjectWithTooManyValuesIsSkipped(t *testing.T) {
	var claims []string
	for value := range data.MaxValuesPerSubject + 1 {
		claims = append(claims, fmt.Sprint("P106 Q", 10+value))
	}
	i := mustImport(t, occupation, array(entity("Q1", "", "All", claims...), entity("Q2", "", "Most", claims[1:]...)))
	if i.skipped(crowdedSubject, 1); i.Relations[0].Triples != data.MaxValuesPerSubject {
		t.Errorf("got %+v", i.Relations[0])
	}
}

func TestListProperties(t *testing.T) {
	i := mustImport(t, Options{}, wikidata, entity("P106", "occupation", "")+"\n")
	if want := (Property{ID: "P106", Label: "occupation", Subjects: 2, Several: 2}); i.Properties[0] != want || exists(i.dir) {
		t.Errorf("got %+v, want %+v first and no folder", i.Properties, want)
	}
}

var prefixes = strings.NewReplacer("<r:", "<http://dbpedia.org/resource/", "<o:", "<http://dbpedia.org/ontology/",
	"<wd:", "<http://www.wikidata.org/entity/", "<p:", "<http://www.wikidata.org/prop/", "<rdfs:", "<http://www.w3.org/2000/01/rdf-schema#")

var dbpedia = prefixes.Replace(`# started 2016
<r:Up/Down> <o:genre> <r:Jazz> .
<r:Up/Down> <o:genre> "punk"@en .
<r:Up/Down> <o:genre> "Punkmusik"@de .
<r:Up/Down> <o:genre> <r:Up/Down__Style__1> .
<r:Up/Down> <o:genre> _:b1 .
<r:Up/Down> <rdfs:comment> "A band."@en .
<r:Up/Down> <o:abstract> "Up/Down are a \"jazz\" band."@en .
<r:Up/Down> <o:abstract> "Eine Band."@de .
<r:Zo\u00EB_Brandt> <o:genre> <r:Jazz> .
<r:Zo%C3%AB_Brandt> <o:award> <r:Verse_Prize> .
<r:Zo\u00EB_Brandt> <o:note> "\UFFFFFFFF
<r:UpDown> <o:wikiPageRedirects> <r:Up/Down> .
<r:Jazz> <rdfs:subClassOf> <r:Music> .
`)

func TestDBpedia(t *testing.T) {
	i := mustImport(t, Options{Relations: []Relation{{"genre", "http://dbpedia.org/ontology/genre"}}}, dbpedia)
	const r = "http://dbpedia.org/resource/"
	i.holds("genre.kb", r+"Up/Down | Up/Down | "+r+"Jazz | Jazz", r+"Up/Down | Up/Down |  | punk", r+"Zoë_Brandt | Zoë Brandt | "+r+"Jazz | Jazz")
	i.holds("facts.tsv", "Zoë Brandt | award | Verse Prize", "Jazz | subClassOf | Music")
	i.holds("articles.jsonl", `{"title":"Up/Down","text":"Up/Down are a \"jazz\" band.","redirect":[{"namespace":0,"title":"UpDown"}]}`)
	for _, why := range []reason{badRecord, intermediateValue, unknownValue, literalValue} {
		i.skipped(why, 1)
	}
}

func TestWikidataInNTriples(t *testing.T) {
	truthy := prefixes.Replace(`<wd:Q1> <p:direct/P106> <wd:Q7> .
<wd:Q1> <p:P106> <wd:statement/Q1-ab> .
<wd:Q1> <p:direct/P18> <http://commons.wikimedia.org/wiki/Special:FilePath/Roe.jpg> .
<wd:Q1> <rdfs:label> "Ann Roe"^^<http://www.w3.org/2001/XMLSchema#string> .
<wd:Q2> <p:direct/P106> <wd:Q7> .
<wd:Q7> <rdfs:label> "Dichter"@de .
<wd:Q7> <rdfs:label> "poet"@en .
`)
	i := mustImport(t, occupation, truthy)
	i.holds("occupation.kb", "Q1 | Ann Roe | Q7 | poet", "Q2 | Q2 | Q7 | poet")
	if i.Facts != 0 {
		t.Errorf("got %d facts", i.Facts)
	}
	sitelink := prefixes.Replace("<https://de.wikipedia.org/wiki/Anna_Roe> <http://schema.org/about> <wd:Q1> .\n")
	i = mustImport(t, Options{Relations: occupation.Relations, Language: "de"}, truthy, sitelink)
	i.holds("occupation.kb", "Q1 | Anna Roe | Q7 | Dichter")
	i.skipped(unlinkedSubject, 1)
}

func TestIRIsThatEndAlikeStayApart(t *testing.T) {
	i := mustImport(t, Options{Relations: []Relation{{"job", "job"}}}, prefixes.Replace(`<http://a.org/person/1> <http://a.org/job> <http://a.org/job/1> .
<http://a.org/person/1> <rdfs:label> "Ann Roe" .
<http://a.org/job/1> <rdfs:label> "poet" .
`))
	i.holds("job.kb", "http://a.org/person/1 | Ann Roe | http://a.org/job/1 | poet")
}

var (
	qleverExport = prefixes.Replace("?person\t?person_label\t?job\t?job_label\t?article\n" +
		"<wd:Q1>\t\"Ann Roe\"@en\t<wd:Q7>\t\"poet\"@en\t<https://en.wikipedia.org/wiki/Ann_Roe_(poet)>\n" +
		"<wd:Q2>\t\"Bo Lind\"@en\t<wd:Q7>\t\"poet\"@en\t\n" +
		"<wd:Q2>\t\"Bo Lind\"@en\t<http://www.wikidata.org/.well-known/genid/ab>\t\t\n")
	jsonExport = `{"head": {"vars": ["born", "person", "place", "job"]}, "results": {"bindings": [
{"born": {"type": "literal", "value": "1800"}, "person": {"type": "uri", "value": "http://www.wikidata.org/entity/Q3"},
 "place": {"type": "uri", "value": "http://www.wikidata.org/entity/Q10"}, "job": {"type": "uri", "value": "http://www.wikidata.org/entity/Q6"}}]}}`
)

func TestExports(t *testing.T) {
	i := mustImport(t, occupation, qleverExport)
	i.holds("occupation.kb", "Q1 | Ann Roe (poet) | Q7 | poet", "Q2 | Bo Lind (Q2) | Q7 | poet")
	if !slices.ContainsFunc(i.Skipped, func(s Skipped) bool { return strings.Contains(s.Reason, "unknown") && s.Count == 1 }) {
		t.Errorf("skipped %v", i.Skipped)
	}
	// A dump beside an export names its ids.
	mustImport(t, Options{Relations: []Relation{{"work", "?job"}}}, jsonExport, wikidata).holds("work.kb", "Q3 | Bo Lind (Q3) | Q6 | teacher")
}
