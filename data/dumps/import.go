// Package dumps makes a data folder from Wikidata, Wikipedia and DBpedia files as they are published.
//
// The files are read once, in any order and on all cores. What they say about each node of the graph
// and about each title goes to scratch files, and is joined there, so memory does not follow their size.
package dumps

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/data/dumps/join"
	"github.com/triplescore/triplescore/internal/parallel"
	"github.com/triplescore/triplescore/internal/progress"
)

// Options say what to take from the files.
type Options struct {
	Relations []Relation
	// Language is the code of a Wikipedia, such as "it". By default it is that of the articles
	// or of an earlier import, or else "en".
	Language string
	// AllSubjects also keeps the subjects that have no sitelink in the language.
	AllSubjects bool
	// Votes makes a vote of each statement of preferred rank.
	Votes bool
	Meter progress.Meter
}

// A Relation is a property to import, and the name that its files get.
type Relation struct {
	Name string `json:"name"`
	// Property is an id such as P106, the IRI of a predicate or its last part, or a variable of an export.
	Property string `json:"property"`
}

var (
	relationName = regexp.MustCompile(`^[\pL\pN][\pL\pN_ -]*$`)
	languageCode = regexp.MustCompile(`^([a-z]{2,3}(-[a-z]+)*|simple|)$`)
)

// Validate refuses options that no files could satisfy.
func (o Options) Validate() error {
	for i, r := range o.Relations {
		switch {
		case !relationName.MatchString(r.Name) || utf8.RuneCountInString(r.Name) > 100:
			return fmt.Errorf("%q cannot name a relation; use letters, digits, - and _", r.Name)
		case r.Property == "":
			return fmt.Errorf("the relation %s has no property; name one, such as P106", r.Name)
		case slices.ContainsFunc(o.Relations[:i], func(other Relation) bool { return data.Fold(other.Name) == data.Fold(r.Name) }):
			return fmt.Errorf("the relation %s is named twice; give each property a name of its own", r.Name)
		}
	}
	if !languageCode.MatchString(o.Language) {
		return fmt.Errorf("%q is no language code; use that of a Wikipedia, such as en or it", o.Language)
	}
	return nil
}

// A job is one import.
type job struct {
	Options
	ctx    context.Context
	folder *folder
	report *Report

	// nodes holds the records of records.go by id, and titles those of titles.go.
	nodes, titles *join.Groups
	// pages holds the articles until their links can be followed.
	pages   *join.Queue
	workers []*worker
	// hasSitelinks says that the files tell which nodes have an article.
	hasSitelinks atomic.Bool
}

// Import reads files, and folders of them, into the data folder dir. It replaces only files that an
// earlier import wrote and that nobody has changed, and leaves dir as it was if it fails.
//
// Given statements but no relation, it writes nothing, and reports the properties to choose from.
func Import(ctx context.Context, dir string, paths []string, o Options) (report *Report, err error) {
	if err := o.Validate(); err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err == nil && !info.IsDir() {
		return nil, fmt.Errorf("%s is a file, and not the data folder, which is to be named before the files", dir)
	}
	inputs, err := identify(paths)
	if err != nil {
		return nil, err
	}
	if o.Language, err = chooseLanguage(o.Language, inputs); err != nil {
		return nil, err
	}
	if err := checkExports(inputs, o.Relations); err != nil {
		return nil, err
	}
	graphs := slices.DeleteFunc(slices.Clone(inputs), input.isText)
	if len(graphs) == 0 && len(o.Relations) > 0 {
		return nil, fmt.Errorf("the files hold only text, so there is no %s in them; add a Wikidata dump, N-Triples or a SPARQL export", o.Relations[0].Property)
	}
	listing := len(graphs) > 0 && len(o.Relations) == 0
	if listing {
		inputs = graphs
	}

	j := &job{Options: o, ctx: ctx, report: &Report{}}
	if j.folder, err = openFolder(dir); err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, j.folder.close()) }()
	j.Language = cmp.Or(j.Language, j.folder.Language, "en")
	j.report.Language = j.Language
	if err := j.checkOutputs(len(graphs) < len(inputs)); err != nil {
		return nil, err
	}
	return j.report, j.withScratch(func() error {
		if err := j.addKeptRelations(); err != nil {
			return err
		}
		if err := j.read(inputs); err != nil {
			return err
		}
		if listing {
			return j.listProperties()
		}
		return j.write()
	})
}

// checkOutputs refuses, before any work, what the user's own files would make pointless.
func (j *job) checkOutputs(hasText bool) error {
	var needed []string
	for _, r := range j.Relations {
		needed = append(needed, r.Name+".kb")
	}
	if hasText {
		needed = append(needed, articlesFile)
	}
	for _, name := range needed {
		if own := j.folder.usersOwn(name); own != "" {
			return fmt.Errorf("%s is not as an import wrote it, so it is not replaced; move it away, or name another folder", own)
		}
	}
	return nil
}

func (j *job) withScratch(work func() error) (err error) {
	if j.nodes, err = join.NewGroups(j.folder.scratch); err != nil {
		return err
	}
	defer j.nodes.Close()
	if j.titles, err = join.NewGroups(j.folder.scratch); err != nil {
		return err
	}
	defer j.titles.Close()
	j.pages = join.NewQueue(j.folder.scratch)
	defer j.pages.Close()
	for range parallel.Threads() {
		j.workers = append(j.workers, &worker{job: j, nodeWriter: j.nodes.Writer(), titleWriter: j.titles.Writer()})
	}
	return work()
}

func (j *job) read(inputs []input) error {
	var size int64
	for _, in := range inputs {
		size += data.Size(in.path)
	}
	task := j.Meter.Start("read bytes", size)
	defer task.Done()
	for _, in := range inputs {
		before := j.report.records
		if err := in.format.read(j, in, task); err != nil {
			return err
		}
		if j.report.records == before && j.report.fileFault != nil {
			return fmt.Errorf("no record of %s can be read as %s: %w", in.path, in.format.name, j.report.fileFault)
		}
		j.report.Inputs = append(j.report.Inputs, Input{in.path, in.format.name, in.subject, j.report.records - before})
		j.report.fileFault = nil
	}
	return j.flush()
}

func (j *job) flush() error {
	return parallel.Try(len(j.workers), func(i int) error {
		return errors.Join(j.workers[i].nodeWriter.Flush(), j.workers[i].titleWriter.Flush())
	})
}

func (j *job) write() error {
	if len(j.Relations) > 0 {
		if err := j.writeGraph(); err != nil {
			return err
		}
	}
	if j.report.Articles > 0 {
		if err := j.writeArticles(); err != nil {
			return err
		}
	} else if len(j.Relations) == 0 {
		return errors.New("the files hold no article with any text; check that they are a dump of the pages' content")
	}
	if err := j.ctx.Err(); err != nil {
		return err
	}
	j.folder.Language = j.Language
	return j.folder.publish(j.report)
}

// matches compares the relation's property with a predicate, of which id is the last part.
func (r Relation) matches(iri, id string) bool {
	if strings.Contains(r.Property, "://") {
		return strings.Trim(r.Property, "<>") == iri || iri == "" && strings.HasSuffix(strings.Trim(r.Property, "<>"), "/"+id)
	}
	// A prefix, as in wdt:P106, is not declared anywhere.
	return r.Property[strings.IndexAny(r.Property, ":?")+1:] == id
}
