package data

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/triplescore/triplescore/data/language"
)

// Files holds the paths of the inputs that all relations share. An empty one is absent.
type Files struct {
	Sentences  string `toml:"sentences"`
	Articles   string `toml:"articles"` // a file, or a folder of shards
	Facts      string `toml:"facts"`
	Attributes string `toml:"attributes"`
	Vectors    string `toml:"vectors"`
	Persons    string `toml:"persons"`
}

// Each points to every path.
func (f *Files) Each() []*string {
	return []*string{&f.Sentences, &f.Articles, &f.Facts, &f.Attributes, &f.Vectors, &f.Persons}
}

// RelationFiles holds the paths of one relation's inputs.
type RelationFiles struct {
	Name                             string
	KB, Train, Test, Values, Aliases string
	// Votes are people's, and ModelVotes a language model's.
	Votes, ModelVotes string
}

// A Folder is a data folder.
type Folder struct {
	Files
	Relations []RelationFiles
	// Language is the code that import.json has, or "".
	Language string
	// Ignored look like inputs, but have none of the names that are read.
	Ignored []string
}

// FindFolder looks in dir for each file that elsewhere does not name.
func FindFolder(dir string, elsewhere Files) (*Folder, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, fmt.Errorf("cannot read the data folder: %w", err)
	}
	l := listing{paths: map[string][]string{}}
	relations := map[string]string{}
	for _, entry := range entries {
		name := PlainName(entry.Name())
		l.paths[name] = append(l.paths[name], filepath.Join(dir, entry.Name()))
		relation := RelationOf(name)
		if relation != "" && slices.Contains(tableNames(relation+".kb", relation+".train", relation+".votes", relation+".llm.votes"), name) {
			if other := cmp.Or(relations[Fold(relation)], relation); other != relation {
				return nil, fmt.Errorf("%s has files of both %s and %s; spell the relation in one way", dir, other, relation)
			}
			relations[Fold(relation)] = relation
		}
	}
	f := &Folder{Files: Files{
		Sentences:  l.find(elsewhere.Sentences, "wiki-sentences"),
		Articles:   l.find(elsewhere.Articles, "articles.jsonl", "articles.json", "articles"),
		Facts:      l.find(elsewhere.Facts, "facts.tsv", "facts.nt"),
		Attributes: l.find(elsewhere.Attributes, "attributes.tsv"),
		Vectors:    l.find(elsewhere.Vectors, "glove.txt", "glove.bin"),
		Persons:    l.find(elsewhere.Persons, "persons"),
	}}
	if record := l.find("", "import.json"); record != "" {
		if f.Language, err = importedLanguage(record); err != nil {
			return nil, err
		}
	}
	for _, name := range slices.Sorted(maps.Values(relations)) {
		f.Relations = append(f.Relations, RelationFiles{
			Name:    name,
			KB:      l.find("", tableNames(name+".kb")...),
			Train:   l.find("", tableNames(name+".train")...),
			Test:    l.find("", tableNames(name+".test")...),
			Values:  l.find("", append(tableNames(name+".values"), language.English().Plural(name))...),
			Aliases: l.find("", tableNames(name+".aliases")...),

			Votes:      l.find("", tableNames(name+".votes")...),
			ModelVotes: l.find("", tableNames(name+".llm.votes")...),
		})
	}
	for _, entry := range entries {
		if path := filepath.Join(dir, entry.Name()); looksLikeInput(entry) && !f.reads(path) {
			f.Ignored = append(f.Ignored, path)
		}
	}
	if l.err == nil && f.Sentences == "" && f.Articles == "" {
		unread := ""
		if f.Ignored != nil {
			unread = " (not read: " + strings.Join(f.Ignored, ", ") + ")"
		}
		return nil, fmt.Errorf("%s has no text; add wiki-sentences or articles.jsonl%s", dir, unread)
	}
	return f, l.err
}

func importedLanguage(path string) (string, error) {
	var record struct{ Language string }
	err := WithText(path, nil, func(r io.Reader) error {
		if err := json.NewDecoder(r).Decode(&record); err != nil {
			return Position{File: path}.Errorf("this is not the record of an import (%w); take it out of the data folder", err)
		}
		return nil
	})
	if record.Language == "simple" {
		return "en", err
	}
	return record.Language, err
}

var (
	notAnInput = regexp.MustCompile(`(?i)^(\.|~\$|readme|licen[cs]e|notice|makefile$|import\.json$|thumbs\.db$)|` +
		`\.(md|toml|ya?ml|ini|html|pdf|png|jpe?g|svg|log|py|ipynb|sh|go|rq|sparql|exe|lock)$`)
	textFolder = regexp.MustCompile(`(?i)^(article|wiki|text|extracted|facts)`)
)

func looksLikeInput(entry fs.DirEntry) bool {
	if entry.IsDir() {
		return textFolder.MatchString(entry.Name())
	}
	return !notAnInput.MatchString(entry.Name())
}

// reads reports whether a file is one of the inputs, by whatever path.
func (f *Folder) reads(path string) bool {
	file, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(f.Paths(), func(input string) bool {
		other, err := os.Stat(input)
		return err == nil && os.SameFile(file, other)
	})
}

// tableNames adds the endings that spreadsheets and query services put on a name.
func tableNames(names ...string) (all []string) {
	for _, name := range names {
		all = append(all, name, name+".tsv", name+".csv", name+".txt", name+".json")
	}
	return all
}

type listing struct {
	paths map[string][]string
	err   error
}

func (l *listing) find(given string, names ...string) string {
	if given != "" {
		if _, err := os.Stat(given); err != nil {
			l.err = cmp.Or(l.err, fmt.Errorf("the configuration names a file that cannot be read: %w", err))
		}
		return given
	}
	var found []string
	for _, name := range names {
		found = append(found, l.paths[name]...)
	}
	if len(found) > 1 {
		l.err = cmp.Or(l.err, fmt.Errorf("%s and %s are the same input; move one of them away", found[0], found[1]))
	}
	return cmp.Or(found...)
}

// Paths lists every input.
func (f *Folder) Paths() []string {
	var paths []string
	for _, path := range f.Each() {
		paths = append(paths, *path)
	}
	for _, r := range f.Relations {
		paths = append(paths, r.KB, r.Train, r.Test, r.Values, r.Aliases, r.Votes, r.ModelVotes)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// RelationOf is the relation of a file: its name up to the first dot.
func RelationOf(path string) string {
	relation, _, _ := strings.Cut(filepath.Base(path), ".")
	return relation
}

// Shards lists the visible files below path, or path itself if it is a file.
func Shards(path string) (shards []string, err error) {
	if info, err := os.Stat(path); path == "" {
		return nil, nil
	} else if err != nil || !info.IsDir() {
		return []string{path}, nil //nolint:nilerr // opening it gives the better message
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch hidden := name != "." && strings.HasPrefix(filepath.Base(name), "."); {
		case err != nil:
			return fmt.Errorf("%s: %w", path, err)
		case hidden && entry.IsDir():
			return fs.SkipDir
		case !hidden && !entry.IsDir():
			shards = append(shards, filepath.Join(path, name))
		}
		return nil
	})
	return shards, err
}
