package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/internal/store"
	"github.com/triplescore/triplescore/internal/synthetic"
)

const (
	generatedScale = 0.02
	sentencesName  = "wiki-sentences"
)

// inputs are the data folders that the jobs read.
type inputs struct {
	origin string
	// textDir holds only the plain sentences. dataDir links to them and to all other files.
	textDir, dataDir string
	relations        []data.RelationFiles
}

func (in *inputs) sentences() string { return filepath.Join(in.textDir, sentencesName) }

func prepareInputs(shared, scratch string) (*inputs, error) {
	in := &inputs{origin: "the shared cup folder", textDir: filepath.Join(scratch, "text"), dataDir: filepath.Join(scratch, "data")}
	source := filepath.Join(shared, "cup")
	if shared == "" {
		in.origin, source = fmt.Sprint("generated at scale ", generatedScale), filepath.Join(scratch, "generated")
		if err := synthetic.Generate(source, generatedScale, 1); err != nil {
			return nil, err
		}
	}
	folder, err := data.FindFolder(source, data.Files{})
	if err != nil {
		return nil, err
	}
	if folder.Sentences == "" {
		return nil, fmt.Errorf("%s has no %s", source, sentencesName)
	}
	err = writeSentences(in.textDir, folder.Sentences, func(w io.Writer, r io.Reader) error {
		_, err := io.Copy(w, r)
		return err
	})
	if err != nil {
		return nil, err
	}
	in.origin += fmt.Sprintf(", with %s of plain sentences", formatBytes(data.Size(in.sentences())))
	folder.Sentences = in.sentences()
	if err := linkInto(in.dataDir, folder.Paths()); err != nil {
		return nil, err
	}
	if folder, err = data.FindFolder(in.dataDir, data.Files{}); err != nil {
		return nil, err
	}
	in.relations = folder.Relations
	return in, nil
}

// writeSentences makes dir a data folder of what pass lets through from source.
func writeSentences(dir, source string, pass func(io.Writer, io.Reader) error) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	return store.WriteFile(filepath.Join(dir, sentencesName), func(w io.Writer) error {
		return data.WithBytes(source, nil, func(r io.Reader) error { return pass(w, r) })
	})
}

func linkInto(dir string, paths []string) error {
	if err := os.Mkdir(dir, 0o777); err != nil {
		return err
	}
	for _, path := range paths {
		if path == "" {
			continue
		}
		target, err := filepath.Abs(path)
		if err != nil {
			return err
		}
		// Windows grants symbolic links only to some users.
		if link := filepath.Join(dir, filepath.Base(path)); os.Symlink(target, link) != nil {
			if err := os.Link(target, link); err != nil {
				return err
			}
		}
	}
	return nil
}

// judgments returns the first relation that has some, and its rows.
func (in *inputs) judgments() (data.RelationFiles, []data.Row, error) {
	for _, relation := range in.relations {
		if relation.Train == "" {
			continue
		}
		table, err := data.ReadTable(relation.Train, data.Scored)
		if err != nil {
			return relation, nil, err
		}
		if len(table.Rows) > 0 {
			return relation, table.Rows, nil
		}
	}
	return data.RelationFiles{}, nil, fmt.Errorf("no judgments in %s", in.origin)
}

// largest is the relation with the largest knowledge base.
func (in *inputs) largest() data.RelationFiles {
	return slices.MaxFunc(in.relations, func(x, y data.RelationFiles) int { return cmp.Compare(data.Size(x.KB), data.Size(y.KB)) })
}

// commonestValue returns that relation, and the value that most of its subjects hold.
func (in *inputs) commonestValue() (relation data.RelationFiles, value string, err error) {
	relation = in.largest()
	table, err := data.ReadTable(relation.KB, data.Pairs)
	if err != nil {
		return relation, "", err
	}
	counts := map[string]int{}
	for _, row := range table.Rows {
		if counts[row.Value]++; counts[row.Value] > counts[value] {
			value = row.Value
		}
	}
	return relation, value, nil
}
