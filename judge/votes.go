package judge

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/triplescore/triplescore/data"
	"github.com/triplescore/triplescore/internal/store"
)

// ErrEdited is the error of undoing a vote whose rows are no longer as they were written.
var ErrEdited = errors.New("the rows of this vote have been changed in the file; take them out there")

// A votesFile is the path of one that people may also edit. What they wrote stays byte for byte.
type votesFile string

// beside is the path of a hidden file that belongs to it.
func (f votesFile) beside(suffix string) string {
	return filepath.Join(filepath.Dir(string(f)), "."+filepath.Base(string(f))+suffix)
}

// locked keeps other writers out, whether of this process or of another.
func (f votesFile) locked(work func() error) error {
	lock := flock.New(f.beside(".lock"), flock.SetPermissions(0o666))
	if err := lock.Lock(); err != nil {
		return data.Position{File: string(f)}.Errorf("cannot write to this folder: %w", err)
	}
	defer lock.Close()
	return work()
}

// read returns the text, with its byte-order mark, and the encoding that gives its bytes back.
func (f votesFile) read() (text string, e encoding.Encoding, err error) {
	content, err := os.ReadFile(string(f))
	switch e = encoding.Nop; {
	case err != nil && !errors.Is(err, fs.ErrNotExist):
		return "", nil, err
	case bytes.HasPrefix(content, []byte("\xff\xfe")):
		e = unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	case bytes.HasPrefix(content, []byte("\xfe\xff")):
		e = unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	}
	text, err = e.NewDecoder().String(string(content))
	return text, e, err
}

type vote struct {
	data.Triple
	number float64
}

func (f votesFile) parse(text string) (votes []vote, err error) {
	table, err := data.ParseTable(strings.NewReader(text), string(f), data.Votes)
	if err != nil {
		return nil, err
	}
	for _, row := range table.Rows {
		votes = append(votes, vote{row.Triple, row.Votes})
	}
	return votes, nil
}

// A Receipt stands for the rows of one vote.
type Receipt struct {
	file votesFile
	rows string
}

// add appends rows in the file's own form: the one in which the reader gives back the old rows and the new.
func (f votesFile) add(subject string, main []string) (Receipt, error) {
	notPlain := data.Position{File: string(f)}.Errorf("rows cannot be added to this file; save it as plain TSV or CSV with subject, value and votes")
	text, e, err := f.read()
	if err != nil {
		return Receipt{}, err
	} else if data.PlainName(string(f)) != string(f) {
		return Receipt{}, notPlain
	}
	newline, opening := "\n", ""
	if strings.Contains(text, "\r\n") {
		newline = "\r\n"
	}
	if strings.TrimPrefix(text, "\ufeff") != "" && !strings.HasSuffix(text, "\n") {
		opening = newline
	}
	want, err := f.parse(text)
	if err != nil {
		return Receipt{}, err
	}
	for _, value := range main {
		want = append(want, vote{data.Triple{Subject: subject, Value: value}, 1})
	}
	for _, separator := range []byte("\t,;") {
		var lines []byte
		for _, value := range main {
			lines = data.AppendRow(lines, separator, subject, value, "1")
		}
		rows := strings.ReplaceAll(string(lines), "\n", newline)
		if got, err := f.parse(text + opening + rows); err == nil && slices.Equal(got, want) {
			return Receipt{f, rows}, f.write(e, opening+rows)
		}
	}
	return Receipt{}, notPlain
}

// write appends in one call, so that a kill leaves all of a vote or none.
func (f votesFile) write(e encoding.Encoding, rows string) error {
	content, err := e.NewEncoder().Bytes([]byte(rows))
	if err != nil {
		return err
	}
	file, err := os.OpenFile(string(f), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if _, err = file.Write(content); err != nil {
		return errors.Join(err, os.Truncate(string(f), info.Size()))
	}
	return file.Sync()
}

// Undo takes the vote's rows out of the file, and no others.
func (r Receipt) Undo() error {
	return r.file.locked(func() error {
		text, e, err := r.file.read()
		if err != nil {
			return err
		}
		at := strings.LastIndex(text, "\n"+r.rows) + 1
		if at == 0 {
			if at = len(text) - len(strings.TrimPrefix(text, "\ufeff")); !strings.HasPrefix(text[at:], r.rows) {
				return ErrEdited
			}
		}
		if text, err = e.NewEncoder().String(text[:at] + text[at+len(r.rows):]); err != nil {
			return err
		}
		return r.file.replace(text)
	})
}

// replace keeps any link to the file.
func (f votesFile) replace(content string) error {
	path, err := filepath.EvalSymlinks(string(f))
	if err != nil {
		return err
	}
	return store.WriteFile(path, func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	})
}
